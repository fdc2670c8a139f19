title: Learning from a good prediction
summary: A training step when the model is mostly right
tags: [softmax, cell-G]
include: softmax/_shared

given:
  others: randint(2, 3)
  doubt: randint(12, 40)  # the hundredths that the other classes share
  p: shuffle(concat(100 - doubt, doubt * probabilities(others, step=1 / doubt))) / 100
  K: len(p)
  y: argmax(p)
  x: choice([-3, -2, -1, 1, 2, 3, 4], size=2, distinct=true)
  eta: choice([0.05, 0.1, 0.2, 0.5])
require:
  - y == argmax(p)

statement: |
  A softmax classifier has a row of weights $w_m$ for each class, and logits $z_m = w_m \cdot x$.
  On the input $x = {{ x }}$ it predicts $p = {{ p }}$. The true class is class {{ y }}, so it has
  picked the right one. Take one step of gradient descent with learning rate $\eta = {{ eta }}$.
forecast: The model is already right. Will any weights change, and if so, whose?

steps:
  J:
    value: -ln(p[y])
    ask: The loss $J$, with the natural logarithm
    why: >-
      The loss looks only at the true class. It is below $\ln {{ K }} = {{ ln(K) | fixed(3) }}$, the loss of
      a blind guess, but above 0: the model is right without being sure.
    working: $J = -\ln p_{{{ y }}} = -\ln {{ p[y] }} = {{ J }}$
    mistakes: [base-10, base-2, minus-dropped, counted-from-0, divided-by-K]
  t:
    value: onehot(y, K)
    why: The target is what a perfect model would say, with all of the probability on class {{ y }}.
    working: $t = {{ t }}$
  error:
    label: p - t
    value: p - t
    ask: The error $p - t$, where $t$ is the one-hot target
    why: >-
      This is the slope of the loss for each logit. Class {{ y }} is {{ 1 - p[y] }} short of its target,
      and that is just what the other classes hold.
    chart: {kind: bars, title: The error of each class, x_label: class, y_label: error}
    mistakes: [target-minus-p]
  gradient:
    value: outer(error, x)
    ask: The gradient of $J$ for the weights, with a row for each class
    points: 2
    why: >-
      A weight reaches the loss through its own logit, scaled by its feature.
      So row $m$ is the error of class $m$ times $x$.
    working: $\nabla_W J = {{ reshape(error, [K, 1]) }} {{ [x] }} = {{ gradient }}$
    mistakes: [true-class-only, x-left-out]
  change:
    label: \Delta W
    value: -eta * gradient
    ask: The change $\Delta W$ that one step makes to the weights, with a row for each class
    decimals: 4
    points: 2
    why: >-
      Step against the gradient. Every class moves, though the model was right. Class {{ y }} moves along $x$,
      {% if min(x) > 0 %}and as the features are positive, its weights rise.{% else %}so its weight *falls* wherever the feature is negative.{% endif %}
    working: $\Delta W = -\eta\, \nabla_W J = -{{ eta }} {{ gradient }} = {{ change }}$
    mistakes: [uphill, eta-left-out, one-row-updated]

verify:
  - claim: sum(error) == 0 and all(sum(change, axis=1) == 0)
    says: The errors add up to 0, and so does each column of $\Delta W$.
  - claim: all(((change @ x) > 0) == (t == 1))
    says: On this input the logits move by $\Delta W x = {{ dot(change, x) }}$. Class {{ y }}'s rises, and the others fall.

examples:
  - given: {p: [0.665, 0.245, 0.090], y: 1, x: [1, 2], eta: 0.1}
    expect:
      J: 0.408
      error: [-0.335, 0.245, 0.090]
      gradient: [[-0.335, -0.670], [0.245, 0.490], [0.090, 0.180]]
      change: [[0.0335, 0.0670], [-0.0245, -0.0490], [-0.0090, -0.0180]]

cards:
  - id: zero-sum
    front: Why do the entries of the error $p - t$ add up to 0?
    back: Both $p$ and $t$ add up to 1. What the true class lacks is exactly what the others hold.
  - id: every-class
    front: The loss uses only $p_y$. Why does a step move every class's weights?
    back: >-
      $p_y$ depends on every logit, through $S$. Each wrong class has the error $p_m > 0$,
      so its weights move too, except where a feature is 0.
