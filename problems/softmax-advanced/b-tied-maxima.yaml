title: A tie at the top
summary: Several classes share the largest logit
tags: [softmax, ties]
include: softmax/_shared

given:
  tied: randint(2, 3)
  z: shuffle(concat(full(tied, uniform(1.5, 3, step=0.5)), uniform(-1, 1, step=0.5, size=2, distinct=true)))

statement: |
  A model gives the logits $z = {{ z }}$. Asked for the best class, `argmax` would have to break the
  tie somehow. See what softmax does.
forecast: Can any class get more than half of the probability?

steps:
  exps:
    label: e^z
    value: exp(z)
    why: Equal logits have equal exponentials.
  S:
    value: sum(exps)
    ask: The sum $S$ of the exponentials
    why: Every class has its own term, even where the value repeats.
    mistakes:
      summed-first:
      tie-counted-once:
        value: sum(exp(unique(z)))
        feedback: You counted the repeated logit once. Add a term for each class.
  p:
    value: exps / S
    ask: The probabilities $p$
    why: Softmax breaks no ties. Classes with the same logit get exactly the same share.
    chart: {kind: bars, title: The probability of each class, x_label: class, y_label: probability}
    mistakes: [not-normalised, logits-over-sum, sigmoid-each, sign-dropped]
  p_limit:
    value: int(z == max(z)) / count(z == max(z))
    ask: The limit of $\operatorname{softmax}(a z)$ as $a \to \infty$
    why: >-
      Scaling up widens every gap, so the classes below the top fade to 0.
      But a gap of 0 stays 0, so whoever is at the top shares equally.
    working: $\operatorname{softmax}(a z) \to \dfrac{1}{{{ count(z == max(z)) }}} {{ int(z == max(z)) }}$
    mistakes:
      first-takes-all:
        value: onehot(argmax(z), len(z))
        feedback: That is what `argmax` does. Softmax treats equal logits equally at every scale.
      each-gets-1:
        value: int(z == max(z))
        feedback: The limit must still add up to 1. Share it among the tied classes.

verify:
  - claim: sum(p) == 1 and sum(p_limit) == 1
    says: Both vectors add up to 1.
  - claim: all(p[z == max(z)] < max(p_limit))
    says: A top class has ${{ max(p) | fixed(3) }}$, short of its limit, because the lower classes still hold some.

examples:
  - given: {z: [1, 2, 3, 4, 1, 2, 3]}
    expect: {p: [0.024, 0.064, 0.175, 0.475, 0.024, 0.064, 0.175]}
  - given: {z: [2, 0, 2]}
    expect: {S: 15.778, p: [0.4683, 0.0634, 0.4683], p_limit: [0.5, 0, 0.5]}

cards:
  - id: tie
    front: Two classes tie for the largest logit. How much probability can each have, at most?
    back: One half. Equal logits get equal probabilities, and the two can't add up to more than 1.
