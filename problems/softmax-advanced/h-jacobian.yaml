title: Nudging a logit
summary: The Jacobian of softmax at a point
tags: [softmax, jacobian]
include: softmax/_shared
decimals: 4

given:
  p: 0.1 + 0.7 * probabilities(3, step=1/70)
  m: randint(1, len(p))
  nudge: choice([-0.2, -0.1, 0.1, 0.2])

statement: |
  A softmax layer puts out $p = {{ p }}$. Its Jacobian $D$ says how each probability responds to each
  logit: $D_{ij} = \partial p_i / \partial z_j$.
forecast: If one logit rises, what must happen to the other classes' probabilities?
refresher: |
  The Jacobian of softmax has $p_i (1 - p_i)$ on its diagonal, and $-p_i p_j$ elsewhere.

steps:
  D:
    value: diag(p) - outer(p, p)
    ask: The Jacobian $D$
    points: 3
    why: >-
      Raising $z_j$ raises $S$, which takes $p_i p_j$ from every class $i$. Class $j$ also gains $p_j$
      through its own numerator. So the diagonal is $p_i (1 - p_i)$, and the rest is $-p_i p_j$.
    working: $D = \operatorname{diag}(p) - p p^\top = {{ diag(p) }} - {{ outer(p, p) }} = {{ D }}$
    mistakes:
      diagonal-only:
        value: diag(p * (1 - p))
        feedback: The entries off the diagonal are not 0. Every logit is in $S$, so it moves every probability.
        credit: 0.3
      off-diagonal-sign:
        value: abs(D)
        feedback: The entries off the diagonal are negative, since one class's gain is the others' loss.
        credit: 0.5
  response:
    label: \Delta p
    value: nudge * D[:, m]
    ask: The change in $p$ that $D$ predicts when $z_{{{ m }}}$ changes by ${{ nudge }}$
    why: Column {{ m }} holds the slopes for that logit. For a small change, multiply them by its size.
    working: $\Delta p \approx {{ nudge }} \cdot {{ transpose(D)[m] }} = {{ response }}$
    chart: {kind: bars, title: The change in each probability, x_label: class, y_label: change}
    mistakes:
      own-class-only:
        value: response * onehot(m, len(p))
        feedback: The other probabilities move too, or the total would not stay at 1. Use the whole column.
      nudge-left-out:
        value: D[:, m]
        feedback: These are the slopes. Multiply them by the change in the logit.

verify:
  - claim: all(sum(D, axis=1) == 0) and all(D == transpose(D))
    says: $D$ is symmetric, and each column adds up to 0, because $p$ always adds up to 1.
  - claim: max(abs(softmax(ln(p) + nudge * onehot(m, len(p))) - p - response)) < 0.003
    says: >-
      Running softmax again gives a true change of
      ${{ (softmax(ln(p) + nudge * onehot(m, len(p))) - p) | fixed(4) }}$, close to the prediction.

examples:
  - given: {p: [0.5, 0.3, 0.2], m: 2, nudge: 0.1}
    expect:
      D: [[0.2500, -0.1500, -0.1000], [-0.1500, 0.2100, -0.0600], [-0.1000, -0.0600, 0.1600]]
      response: [-0.0150, 0.0210, -0.0060]

cards:
  - id: jacobian
    front: What is $\partial p_i / \partial z_j$ for softmax?
    back: $p_i (1 - p_i)$ when $i = j$, and $-p_i p_j$ otherwise. As a matrix, $\operatorname{diag}(p) - p p^\top$.
