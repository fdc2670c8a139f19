title: When the label is unsure
summary: Cross-entropy against a soft target
tags: [softmax, soft-labels]
include: softmax/_shared

given:
  z: uniform(-1, 2, step=0.1, size=3, distinct=true)
  t: probabilities(len(z), step=0.1)

statement: |
  Ten people label a blurred photograph, and they disagree. Their shares of the vote make the target
  $t = {{ t }}$. The model's logits are $z = {{ z }}$.
forecast: Could any logits bring this example's loss down to 0?

steps:
  exps:
    label: e^z
    value: exp(z)
    why: The prediction doesn't depend on the target. Exponentiate as usual.
  p:
    value: exps / sum(exps)
    ask: The probabilities $p$
    why: Divide by the sum.
    working: $p = e^z / {{ sum(exps) }} = {{ p }}$
    mistakes: [not-normalised, logits-over-sum, softmax-twice, sigmoid-each]
  J:
    value: -sum(t * ln(p))
    ask: The cross-entropy loss $J$, with the natural logarithm
    points: 2
    why: Each class's $-\ln p_k$ counts in proportion to its votes. It is the mean of the ten people's losses.
    working: $J = -\sum_k t_k \ln p_k = {% for k in range(len(z)) %} - {{ t[k] }} \ln {{ p[k] }}{% endfor %} = {{ J }}$
    mistakes:
      base-10:
        value: J / ln(10)
      base-2:
        value: J / ln(2)
      minus-dropped:
      divided-by-K:
        value: J / len(z)
        feedback: You divided by the number of classes. The weights $t_k$ already make this an average.
      majority-only:
        value: -ln(p[argmax(t)])
        feedback: You used only the class with the most votes. Every class has a term, weighted by $t_k$.
      roles-swapped:
        value: -sum(p * ln(t))
        feedback: You swapped $p$ and $t$. The target weights the logarithm of the prediction.
  error:
    label: p - t
    value: p - t
    ask: The gradient of $J$ for the logits
    why: The gradient is $p - t$, just as for a hard label. It vanishes when the model is exactly as unsure as the voters.
    chart: {kind: bars, title: The error of each class, x_label: class, y_label: error}
    mistakes:
      target-minus-p:
      hard-target:
        value: p - onehot(argmax(t), len(z))
        feedback: You subtracted a one-hot target. Subtract the shares of the vote.

verify:
  - claim: J >= -sum(xlogy(t, t))
    says: The loss is no lower than the target's own entropy, ${{ (-sum(xlogy(t, t))) | fixed(3) }}$. No logits can beat that.
  - claim: sum(error) == 0
    says: The gradient adds up to 0.

examples:
  - given: {z: [0, 5, 1], t: [0, 0.8, 0.2]}
    expect: {J: 0.8247}

cards:
  - id: floor
    front: With a soft target $t$, what is the lowest possible cross-entropy, and where is it reached?
    back: The entropy of $t$, at $p = t$. It is 0 only for a one-hot target.
