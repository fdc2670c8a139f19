# What the softmax problems have in common. A step takes in a mistake by its name.
# The names are z (logits), exps, S, p, K (classes), y (true class), J (loss), t (target),
# x (features), eta, error, gradient and change.

refresher: |
  - **Softmax** turns $K$ logits into probabilities: $p_k = e^{z_k} / S$, where $S = \sum_j e^{z_j}$.
  - The **loss** for the true class $y$ is $J = -\ln p_y$. Classes count from 1.
  - The **error** is $p - t$, where the target $t$ is 1 at the true class and 0 elsewhere.
  - The **gradient** for class $m$'s weights $w_m$ is $(p_m - t_m)\,x$, where $x$ holds the features.
  - A **step** of gradient descent subtracts $\eta$ times the gradient from the weights.

mistakes:
  # The exponentials and their sum
  powers-of-10:
    value: 10^z
    feedback: These are powers of 10. Softmax uses powers of $e$, so look for the $e^x$ key.
  summed-first:
    value: exp(sum(z))
    feedback: You added the logits and then exponentiated. Exponentiate each one first, then add.
  sum-of-logits:
    value: sum(z)
    feedback: This is the sum of the logits. $S$ adds up their exponentials.

  # The probabilities
  not-normalised:
    value: exps
    feedback: These are the exponentials. Divide each by their sum, so that they add up to 1.
  logits-over-sum:
    value: z / sum(z)
    feedback: You divided the logits by their own sum. Exponentiate them first, then divide.
  softmax-twice:
    value: softmax(p)
    feedback: You applied softmax twice, which flattens the result. Stop after the first division.
  sigmoid-each:
    value: sigmoid(z)
    feedback: >-
      You took the sigmoid of each logit, so the classes never compete.
      Divide every exponential by the same sum.
  sign-dropped:
    value: softmax(abs(z))
    when: min(z) < 0
    feedback: A logit lost its minus sign. Keep it in the exponent, where $e^{-a} = 1 / e^{a}$.
  negated-logits:
    value: softmax(-z)
    feedback: >-
      Your exponents have the wrong sign, so the smallest logit wins.
      The largest logit must get the largest exponential.

  # Shifting the logits
  smallest-logit:
    value: min(z)
    feedback: This is the smallest logit. The largest is the one furthest right on the number line.
  max-minus-z:
    value: -shifted
    feedback: You subtracted each logit from the largest. Turn it round, so that no result is above 0.
  top-term-dropped:
    value: S - 1
    feedback: Your sum is short by 1. The largest logit shifts to 0, and $e^0$ is 1, not 0.

  # The loss
  base-10:
    value: -log10(p[y])
    feedback: You used base 10. The loss takes the natural logarithm, the ln key.
    credit: 0.5
  base-2:
    value: -log2(p[y])
    feedback: You used base 2, which gives bits. The loss takes the natural logarithm.
    credit: 0.5
  minus-dropped:
    value: -J
    feedback: The minus sign is missing. The logarithm of a probability is negative, and the loss is minus that.
  predicted-class:
    value: -ln(max(p))
    when: p[y] < max(p)
    feedback: You used the class that the model favours. The loss looks only at the true class.
  counted-from-0:
    value: -ln(p[y + 1])
    when: y < K and p[y + 1] != p[y]
    feedback: You used the class after the true one. Classes count from 1 here, not from 0.
  divided-by-K:
    value: J / K
    feedback: You divided by the number of classes. One example's loss is a single term, with no average.
  log-of-logit:
    value: -ln(z[y])
    feedback: You took the logarithm of the logit. Turn the logits into probabilities first.

  # The gradient and the step
  target-minus-p:
    value: -error
    feedback: This is $t - p$. The error is prediction minus target, $p - t$.
  true-class-only:
    value: outer(error * t, x)
    feedback: You left the other classes at 0. Each has an error of its own, so each has a gradient.
  x-left-out:
    value: outer(error, ones(len(x)))
    feedback: The features are missing. Multiply each class's error by each entry of $x$.
  uphill:
    value: -change
    feedback: This step goes up the gradient and raises the loss. The change is $-\eta$ times the gradient.
  eta-left-out:
    value: -gradient
    feedback: The direction is right, but the learning rate is missing. Multiply by $\eta$.
  one-row-updated:
    value: -eta * outer(error * t, x)
    feedback: You updated only the true class. Every class has a gradient, so update every row.
