title: Learning from a confident mistake
summary: A training step when the model is sure, and wrong
tags: [softmax, cell-H]
include: softmax/_shared

given:
  others: randint(2, 3)
  doubt: randint(6, 18)  # the hundredths that the other classes share
  p: shuffle(concat(100 - doubt, doubt * probabilities(others, step=1 / doubt))) / 100
  K: len(p)
  y: choice([k for k in range(K) if p[k] <= max(0.1, min(p))])
  x: choice([-3, -2, -1, 1, 2, 3, 4], size=2, distinct=true)
  eta: choice([0.05, 0.1, 0.2, 0.5])
require:
  - y <= K and p[y] <= 0.1

statement: |
  A softmax classifier has a row of weights $w_m$ for each class, and logits $z_m = w_m \cdot x$.
  On the input $x = {{ x }}$ it predicts $p = {{ p }}$, and is all but sure of class {{ argmax(p) }}.
  The true class is class {{ y }}. Take one step of gradient descent with learning rate $\eta = {{ eta }}$.
forecast: Will the loss be better or worse than a blind guess's? Which two classes will be corrected most?

steps:
  J:
    value: -ln(p[y])
    ask: The loss $J$, with the natural logarithm
    why: >-
      The loss looks only at the true class, not at the favourite. It is well above
      $\ln {{ K }} = {{ ln(K) | fixed(3) }}$: being sure and wrong costs more than a blind guess.
    working: $J = -\ln p_{{{ y }}} = -\ln {{ p[y] }} = {{ J }}$
    mistakes: [base-10, base-2, minus-dropped, predicted-class, counted-from-0, divided-by-K]
  t:
    value: onehot(y, K)
    why: The target is what a perfect model would say, with all of the probability on class {{ y }}.
    working: $t = {{ t }}$
  error:
    label: p - t
    value: p - t
    ask: The error $p - t$, where $t$ is the one-hot target
    why: >-
      Two errors stand out. Class {{ y }} got far too little, and class {{ argmax(p) }} far too much.
      Yet however large the loss, no error goes beyond $\pm 1$.
    chart: {kind: bars, title: The error of each class, x_label: class, y_label: error}
    mistakes: [target-minus-p]
  gradient:
    value: outer(error, x)
    ask: The gradient of $J$ for the weights, with a row for each class
    points: 2
    why: >-
      Row $m$ is the error of class $m$ times $x$, so the two large errors make two large rows.
    working: $\nabla_W J = {{ reshape(error, [K, 1]) }} {{ [x] }} = {{ gradient }}$
    mistakes: [true-class-only, x-left-out]
  change:
    label: \Delta W
    value: -eta * gradient
    ask: The change $\Delta W$ that one step makes to the weights, with a row for each class
    decimals: 4
    points: 2
    why: >-
      Step against the gradient. Class {{ y }} is pulled along $x$, and class {{ argmax(p) }} is pushed the other way.
      {% if min(x) < 0 %}Where a feature is negative, that *lowers* the weight of the true class.{% endif %}
    working: $\Delta W = -\eta\, \nabla_W J = -{{ eta }} {{ gradient }} = {{ change }}$
    mistakes: [uphill, eta-left-out, one-row-updated]

verify:
  - claim: sum(error) == 0 and all(sum(change, axis=1) == 0)
    says: The errors add up to 0, and so does each column of $\Delta W$.
  - claim: all(((change @ x) > 0) == (t == 1))
    says: On this input the logits move by $\Delta W x = {{ dot(change, x) }}$. Class {{ y }}'s rises, and the others fall.

examples:
  - given: {p: [0.02, 0.90, 0.08], y: 1, x: [1, 2], eta: 0.1}
    expect:
      J: 3.912
      error: [-0.98, 0.90, 0.08]
      gradient: [[-0.98, -1.96], [0.90, 1.80], [0.08, 0.16]]
      change: [[0.098, 0.196], [-0.090, -0.180], [-0.008, -0.016]]

cards:
  - id: bounded
    front: As $p_y$ falls towards 0, what happens to the loss, and to the true class's error?
    back: The loss $-\ln p_y$ grows without bound. The error $p_y - 1$ only approaches $-1$.
  - id: weights-up
    front: Does a step always raise the true class's weights?
    back: No. It raises that class's *logit* on this input. A weight falls where its feature is negative.
