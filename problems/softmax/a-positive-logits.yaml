title: From scores to probabilities
summary: Positive logits, all different
tags: [softmax, cell-A]
include: softmax/_shared

given:
  classes: randint(3, 4)
  z: uniform(0.2, 3.5, step=0.1, size=classes, distinct=true)
  K: len(z)

statement: |
  A classifier gives each of its {{ K }} classes a score, called a *logit*: $z = {{ z }}$.
  Turn the scores into probabilities with softmax.
forecast: Which class will come out on top? Will it take more than half of the probability?

steps:
  exps:
    label: e^z
    value: exp(z)
    ask: The exponentials $e^{z_k}$
    why: >-
      Exponentiate each logit. This keeps their order and turns gaps into ratios:
      a lead of 1 becomes a factor of $e \approx 2.718$.
    mistakes: [powers-of-10]
  S:
    value: sum(exps)
    ask: Their sum $S$
    why: Add them up. $S$ is the whole that the classes will share.
    mistakes: [summed-first, sum-of-logits]
  p:
    value: exps / S
    ask: The probabilities $p$
    points: 2
    why: >-
      Each class gets its share of the whole. Class {{ argmax(z) }} has the largest logit, and takes
      {{ "more" if max(p) > 0.5 else "less" }} than half of the probability.
    chart: {kind: bars, title: The probability of each class, x_label: class, y_label: probability}
    mistakes: [not-normalised, logits-over-sum, softmax-twice, sigmoid-each, negated-logits]

verify:
  - claim: sum(p) == 1
    says: The probabilities add up to 1.
  - claim: all(argsort(p) == argsort(z))
    says: They are in the same order as the logits.

examples:
  - given: {z: [3, 2, 1]}
    expect: {p: [0.6652, 0.2447, 0.0900]}

cards:
  - id: order
    front: Why does the larger logit always get the larger probability?
    back: >-
      The exponential is increasing, and every class is divided by the same positive $S$.
      Neither step can change the order.
  - id: ratio
    front: One logit is 1 above another. How do their probabilities compare?
    back: It is $e \approx 2.718$ times as likely. $S$ cancels in the ratio, so $p_i / p_j = e^{z_i - z_j}$.
