title: Logits on both sides of zero
summary: Some logits negative, some positive
tags: [softmax, cell-B]
include: softmax/_shared

given:
  others: randint(1, 2)
  z: >-
    shuffle(concat(uniform(-2, -0.3, step=0.1), uniform(0.3, 2.5, step=0.1),
    uniform(-1.5, 1.5, step=0.5, size=others, distinct=true)))
  K: len(z)
require:
  - len(unique(z)) == K

statement: |
  Nothing keeps a logit above zero. On one input, a model with {{ K }} classes gives $z = {{ z }}$.
forecast: >-
  Class {{ argmin(z) }} has the logit ${{ min(z) }}$.
  Will its probability be negative, zero or positive?

steps:
  exps:
    label: e^z
    value: exp(z)
    ask: The exponentials $e^{z_k}$
    why: >-
      Exponentiate each logit, sign and all. A negative logit lands between 0 and 1,
      and a positive one above 1.{% if 0 in z %} A logit of 0 gives exactly 1.{% endif %}
    mistakes:
      powers-of-10:
      sign-dropped:
        value: exp(abs(z))
      minus-outside:
        value: where(z < 0, -exp(-z), exps)
        feedback: An exponential is never negative. $e^{-a}$ means $1 / e^{a}$, not $-e^{a}$.
  S:
    value: sum(exps)
    ask: Their sum $S$
    why: Add them up. Every term is positive, so nothing cancels and $S$ can't be 0.
    mistakes: [summed-first, sum-of-logits]
  p:
    value: exps / S
    ask: The probabilities $p$
    points: 2
    why: >-
      Divide by $S$. Class {{ argmin(z) }} gets a positive share like any other. It is the smallest
      share because ${{ min(z) }}$ is the lowest logit, and the minus sign as such plays no part.
    chart: {kind: bars, title: The probability of each class, x_label: class, y_label: probability}
    mistakes: [not-normalised, logits-over-sum, sign-dropped, softmax-twice, sigmoid-each, negated-logits]

verify:
  - claim: min(p) > 0 and sum(p) == 1
    says: Every probability is above 0, and together they make 1.

examples:
  - given: {z: [-1, 0, 2]}
    expect: {exps: [0.3679, 1.000, 7.389], S: 8.757, p: [0.0420, 0.1142, 0.8438]}

cards:
  - id: negative
    front: Can a negative logit give a negative probability?
    back: No. $e^z$ is positive for every real $z$, and so is the sum that divides it.
  - id: small
    front: Must a negative logit give a small probability?
    back: No. Only the gaps between logits count. In $(-3, -10, -10)$, the logit $-3$ gets 0.998.
