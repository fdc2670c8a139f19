title: The price of a wrong model
summary: KL divergence, in both directions
tags: [information, kl-divergence]
include: information/_shared

given:
  p: probabilities(3, step=0.1)
  q: probabilities(len(p), step=0.05)
require:
  - forward > 0.03

statement: |
  A café's customers order tea, coffee and juice with the probabilities $p = {{ p }}$.
  Its owner believes that they are $q = {{ q }}$. Use natural logarithms, so that the unit is the nat.
forecast: Some terms of the divergence will be negative. Can the total be?

steps:
  ratios:
    label: \ln(p / q)
    value: ln(p / q)
    why: This is the owner's extra surprise at each order. It is negative for a drink that the owner overrates.
    working: $\ln(p / q) = ({% for k in range(len(p)) %}\ln \dfrac{{{ p[k] }}}{{{ q[k] }}}{{ ",\ " if not loop.last }}{% endfor %}) = {{ ratios }}$
  forward:
    label: D(p \,\|\, q)
    value: sum(p * ratios)
    ask: The divergence $D(p \,\|\, q)$
    unit: nats
    points: 2
    why: Average with the *true* probabilities, since those decide how often each surprise comes.
    working: $D(p \,\|\, q) = \sum_k p_k \ln(p_k / q_k) = {{ p }} \cdot {{ ratios }} = {{ forward }}$
    chart: {kind: bars, of: p * ratios, title: What each drink adds to the divergence, x_label: drink, y_label: nats}
    mistakes:
      other-direction:
        value: -sum(q * ratios)
        feedback: This is $D(q \,\|\, p)$. The first distribution gives the weights, and goes on top of the ratio.
      bits:
        value: forward / ln(2)
        feedback: This is in bits. The question asks for natural logarithms.
        credit: 0.5
      base-10:
        value: forward / ln(10)
        feedback: You used base 10. The question asks for natural logarithms.
      cross-entropy:
        value: -sum(p * ln(q))
        feedback: This is the cross-entropy. Subtract the entropy of $p$ to leave only the extra surprise.
  backward:
    label: D(q \,\|\, p)
    value: -sum(q * ratios)
    ask: The divergence the other way, $D(q \,\|\, p)$
    unit: nats
    why: The logarithms only change sign, but the weights are now $q$. Unlike a distance, the divergence depends on the direction.
    working: $D(q \,\|\, p) = \sum_k q_k \ln(q_k / p_k) = {{ q }} \cdot {{ -ratios }} = {{ backward }}$
    mistakes:
      assumed-symmetric:
        value: sum(p * ratios)
        feedback: The two directions differ. Weight the logarithms by $q$ this time.
      weights-not-swapped:
        value: -sum(p * ratios)
        feedback: You turned the ratios over but kept $p$ as the weights. Weight by $q$.

verify:
  - claim: forward > 0 and backward > 0
    says: Both are positive, as they must be whenever $p \ne q$.
  - claim: forward == -sum(p * ln(q)) + sum(p * ln(p))
    says: Cross-entropy minus entropy agrees, ${{ -sum(p * ln(q)) }} - {{ -sum(p * ln(p)) }} \approx {{ forward | fixed(3) }}$.

examples:
  - given: {p: [0.5, 0.25, 0.25], q: [0.9, 0.05, 0.05]}
    expect: {forward: 0.5108, backward: 0.3681}

cards:
  - id: cross-entropy
    front: Why does minimising cross-entropy also minimise the KL divergence from the data to the model?
    back: They differ by the data's own entropy, which the model can't change.
  - id: zero
    front: The model gives probability 0 to something that does happen. What is $D(p \,\|\, q)$?
    back: Infinite. That term is $p_k \ln(p_k / 0)$.
