title: Do two models agree?
summary: Two logit vectors, side by side
tags: [softmax, cell-J]
include: softmax/_shared

given:
  classes: randint(3, 4)
  z: uniform(-1, 3.5, step=0.5, size=classes, distinct=true)
  K: len(z)
  offset: choice([-5, -4, -3, -2, 2, 3, 4, 5])
  odd: onehot(randint(1, K), K)
  # Half are true shifts. The rest have one logit nudged, one moved the other way, or all doubled.
  z2: >-
    z + offset if choice([true, false]) else
    choice([z + offset + odd * choice([-1, -0.5, 0.5, 1]), z + offset * (1 - 2 * odd), 2 * z])

statement: |
  Two models score the same input. The first gives the logits $z = {{ z }}$,
  and the second gives $z' = {{ z2 }}$.
forecast: At a glance, do the two models hold the same beliefs?

steps:
  differences:
    label: z - z'
    value: z - z2
    ask: The differences $z - z'$
    tolerance: 0
    why: Compare the models class by class, before you touch an exponential.
    working: $z - z' = {{ z }} - {{ z2 }} = {{ differences }}$
    mistakes:
      wrong-way-round:
        value: -differences
        feedback: This is $z' - z$. Take the second model's logits from the first's.
        credit: 0.5
  same:
    value: max(differences) == min(differences)
    ask: Do the two models give the same probabilities?
    why: >-
      {% if same %}Every logit differs by the same ${{ differences[1] }}$. That puts one common factor
      on every exponential, and it cancels.{% else %}A shift by $c$ cancels only if it is the same for every class,
      as below. Here the differences run from ${{ min(differences) }}$ to ${{ max(differences) }}$,
      so there is no common factor to cancel.{% endif %}
    working: >-
      {% set c = differences[1] if same else "c" %}$\dfrac{e^{{{ c }} + z'_k}}{\sum_j e^{{{ c }} + z'_j}}
      = \dfrac{e^{{{ c }}}\, e^{z'_k}}{e^{{{ c }}} \sum_j e^{z'_j}} = \dfrac{e^{z'_k}}{\sum_j e^{z'_j}}$
    mistakes:
      looks-like-a-shift:
        value: true
        when: not same
        feedback: Only adding one number to *every* logit keeps $p$. Check that all the differences are equal, signs included.
      logits-differ:
        value: false
        when: same
        feedback: The logits differ, but all by the same amount. Write out one probability and watch that amount cancel.
  exps:
    label: e^{z - \max z}
    value: exp(z - max(z))
    why: A common shift is free, so make the arithmetic easy by subtracting the largest logit, ${{ max(z) }}$.
    working: $e^{z - \max z} = \exp{{ z - max(z) }} = {{ exps }}$
  S:
    value: sum(exps)
    why: Add them up.
  p:
    value: exps / S
    ask: The first model's probabilities $p$
    points: 2
    why: Divide by the sum.
    mistakes:
      not-normalised:
      logits-over-sum:
      sign-dropped:
      negated-logits:
      softmax-twice:
  p2:
    label: p'
    value: softmax(z2)
    why: The second model, worked out in full, gives {{ "just the same" if same else "something else" }}.
    working: $p' = \operatorname{softmax}{{ z2 }} = {{ p2 }}$

verify:
  - claim: all(p == p2) == same
    says: >-
      The differences are {{ "all equal, and $p$ matches $p'$" if same else "not all equal, and $p$ differs from $p'$" }}.

examples:
  - given: {z: [3, 1, -1], z2: [0, -2, -4]}
    expect:
      differences: [3, 3, 3]
      same: yes
      S: 1.1537
      p: [0.8668, 0.1173, 0.0159]
      p2: [0.8668, 0.1173, 0.0159]

cards:
  - id: shift
    front: You add the same number $c$ to every logit. What happens to the probabilities, and why?
    back: Nothing. Each exponential gains the factor $e^c$, so does their sum, and it cancels.
  - id: scale
    front: You double every logit. Do the probabilities stay the same?
    back: Not unless the logits are all equal. Doubling widens every gap, so the top class gains.
