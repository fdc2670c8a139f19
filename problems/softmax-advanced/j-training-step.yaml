title: One whole training step
summary: Forward, backward, update, and forward again
tags: [softmax, gradient-descent]
include: softmax/_shared

given:
  W: uniform(-0.5, 0.5, step=0.1, size=[3, 2])
  x: choice([-2, -1, 1, 2], size=2, distinct=true)
  K: len(W)
  y: randint(1, K)
  eta: choice([0.1, 0.2, 0.3])

statement: |
  A softmax classifier has the logits $z = Wx$, with a row of $W$ for each class and no bias.

  $$W = {{ W }} \quad x = {{ x }}$$

  The true class is class {{ y }}. Take one step of gradient descent with $\eta = {{ eta }}$,
  then try the same example again. Use natural logarithms.
forecast: Will one step take away a little of the loss, about half, or nearly all?

steps:
  z:
    value: W @ x
    why: Go forward first. Each logit is a row of $W$ times $x$.
    working: $z = {{ W }} {{ reshape(x, [len(x), 1]) }} = {{ z }}$
  p:
    value: softmax(z)
    ask: The probabilities $p$ before the step
    why: Exponentiate, and divide by the sum.
    working: $p = {{ exp(z) }} / {{ sum(exp(z)) }} = {{ p }}$
    mistakes: [logits-over-sum, sigmoid-each, sign-dropped]
  J:
    value: -ln(p[y])
    ask: The loss $J$ before the step
    why: This is the figure to beat.
    working: $J = -\ln p_{{{ y }}} = -\ln {{ p[y] }} = {{ J }}$
    mistakes: [base-10, base-2, minus-dropped, predicted-class, counted-from-0]
  t:
    value: onehot(y, K)
    why: Now go backward. The target puts everything on class {{ y }}.
    working: $t = {{ t }}$
  gradient:
    value: outer(p - t, x)
    ask: The gradient of $J$ for $W$
    points: 2
    why: Each class's row is its error times the features.
    working: $\nabla_W J = (p - t)\, x^\top = {{ reshape(p - t, [K, 1]) }} {{ [x] }} = {{ gradient }}$
    mistakes:
      target-minus-p:
        value: -gradient
        feedback: You used $t - p$. The error is prediction minus target, $p - t$.
      true-class-only:
        value: outer((p - t) * t, x)
      x-left-out:
        value: outer(p - t, ones(len(x)))
  W_new:
    label: W'
    value: W - eta * gradient
    ask: The new weights $W'$
    points: 2
    why: Move every weight a little way against its gradient.
    working: $W' = W - \eta\, \nabla_W J = {{ W }} - {{ eta }} {{ gradient }} = {{ W_new }}$
    mistakes:
      uphill:
        value: W + eta * gradient
      eta-left-out:
        value: W - gradient
      one-row-updated:
        value: W - eta * diag(t) @ gradient
      step-for-weight:
        value: -eta * gradient
        feedback: This is the change. Add it to the old weights.
        credit: 0.5
  z_new:
    label: z'
    value: W_new @ x
    why: Go forward again with the new weights. Class {{ y }}'s logit has risen, and the others have fallen.
    working: $z' = W' x = {{ z_new }}$
  J_new:
    label: J'
    value: logsumexp(z_new) - z_new[y]
    ask: The loss $J'$ after the step
    why: The same loss on the new logits. One step took away ${{ (100 - 100 * J_new / J) | fixed(0) }}\%$ of it.
    working: $J' = -\ln \dfrac{{{ exp(z_new[y]) }}}{{{ sum(exp(z_new)) }}} = {{ J_new }}$
    chart:
      kind: bars
      of: '[J, J_new]'
      labels: '["before", "after"]'
      title: The loss before and after the step
      y_label: loss
    mistakes:
      base-10:
        value: J_new / ln(10)
      minus-dropped:
        value: -J_new

verify:
  - claim: J_new < J
    says: The loss on this example fell. If yours rose, look for a flipped sign.
  - claim: all(sum(W_new, axis=1) == sum(W, axis=1))
    says: Each column of weights keeps its sum, because the errors add up to 0.

examples:
  - given: {W: [[1, 1], [0, 1], [1, 0]], x: [1, 2], y: 1, eta: 0.1}
    expect:
      p: [0.6652, 0.2447, 0.0900]
      J: 0.408
      W_new: [[1.0335, 1.0670], [-0.0245, 0.9511], [0.9910, -0.0180]]
      J_new: 0.3255

cards:
  - id: loop
    front: What are the four stages of one training step?
    back: Predict, measure the loss, find its gradient for the weights, and move the weights against that gradient.
