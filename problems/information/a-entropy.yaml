title: How surprising is the commute?
summary: The entropy of a distribution
tags: [information, entropy]
include: information/_shared

given:
  used: randint(3, 4)
  p: shuffle(concat(probabilities(used, step=0.02), [0] if used == 3 else []))
  K: len(p)
require:
  - max(p) > 1.2 / K

statement: |
  A commuter has {{ K }} routes to work, and picks one each day with the probabilities $p = {{ p }}$.
  Measure in bits.
forecast: On average, how many yes-or-no questions would you need to learn today's route?

steps:
  rarest:
    value: -log2(min(p[p > 0]))
    ask: The surprise of a day on the rarest route that is ever taken
    unit: bits
    why: Each halving of the probability adds one bit of surprise.
    working: $-\log_2 {{ min(p[p > 0]) }} = {{ rarest }}$
    mistakes:
      nats:
        value: rarest * ln(2)
      base-10:
        value: rarest * log10(2)
      minus-dropped:
        value: -rarest
  terms:
    value: -xlogy(p, p) / ln(2)
    why: >-
      Weight each route's surprise by how often it comes.{% if 0 in p %} A route that is never taken
      adds nothing, since $p \log p \to 0$ as $p \to 0$.{% endif %}
    working: $-p_k \log_2 p_k = {{ terms }}$
    chart: {kind: bars, title: What each route adds to the entropy, x_label: route, y_label: bits}
  H:
    value: sum(terms)
    ask: The entropy $H$
    unit: bits
    points: 2
    why: The sum is the mean surprise of a day. No scheme can find the route with fewer yes-or-no questions on average.
    working: $H = {% for term in terms %}{{ term }}{{ " + " if not loop.last }}{% endfor %} = {{ H }}$
    mistakes:
      nats:
      base-10:
      minus-dropped:
      unweighted:
        value: -sum(log2(p[p > 0]))
        feedback: You added the surprises as they are. Multiply each by its probability first.
      divided-by-K:
        value: H / K
        feedback: The probabilities already make this an average. Don't divide by the number of routes.
  most:
    label: H_{\max}
    value: log2(K)
    why: For comparison, the entropy is greatest when all {{ K }} routes are equally likely.

verify:
  - claim: 0 <= H <= most and H <= rarest
    says: $H$ lies between 0, for a fixed habit, and that greatest value.

examples:
  - given: {p: [0.9, 0.1]}
    expect: {H: 0.469}
  - given: {p: [0.5, 0.25, 0, 0.25]}
    expect: {rarest: 2.000, H: 1.500}

cards:
  - id: extremes
    front: Over $K$ outcomes, which distributions have the least and the most entropy?
    back: A certain outcome has 0. The uniform distribution has the most, $\log_2 K$ bits.
  - id: zero
    front: What does an outcome with probability 0 add to the entropy?
    back: Nothing. $p \log p$ tends to 0 as $p$ does, so we take $0 \log 0 = 0$.
