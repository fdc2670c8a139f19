title: What does a positive test mean?
summary: Bayes' rule with a rare condition
tags: [classifiers, bayes]
digits: 3

given:
  prior: choice([0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.08])
  hit: uniform(0.8, 0.99, step=0.01)
  false_alarm: uniform(0.02, 0.12, step=0.01)

statement: |
  In a factory, ${{ 100 * prior }}\%$ of the welds are cracked. A scanner flags ${{ 100 * hit }}\%$ of the cracked welds,
  and also ${{ 100 * false_alarm }}\%$ of the sound ones. It has just flagged a weld.
forecast: Is that weld more likely cracked or sound?
refresher: |
  **Bayes' rule** is $P(A \mid B) = P(B \mid A)\, P(A) / P(B)$, where $P(B)$ adds up every way that $B$ can happen.

steps:
  true_flags:
    value: prior * hit
    why: A flag can come about in two ways. The weld may be cracked, and the scanner right.
    working: $P(\text{cracked, flag}) = {{ prior }} \cdot {{ hit }} = {{ true_flags }}$
  false_flags:
    value: (1 - prior) * false_alarm
    why: Or the weld is sound, and the scanner wrong. That is a small share of a large group.
    working: $P(\text{sound, flag}) = {{ 1 - prior }} \cdot {{ false_alarm }} = {{ false_flags }}$
  flagged:
    value: true_flags + false_flags
    ask: The probability that a weld picked at random is flagged
    why: Add the two ways.
    working: $P(\text{flag}) = {{ true_flags }} + {{ false_flags }} = {{ flagged }}$
    mistakes:
      false-alarms-left-out:
        value: true_flags
        feedback: Sound welds get flagged too. Add their share.
      rates-added:
        value: hit + false_alarm
        feedback: The two rates belong to groups of different sizes. Weight each by its group's share of the welds.
  posterior:
    value: true_flags / flagged
    ask: The probability that the flagged weld is cracked
    points: 2
    why: >-
      Of all the flags, take the share that are true.
      {{ "Cracks are so rare that most flags are false alarms." if posterior < 0.5 else "Here false alarms are rare enough that a flag is at least as likely true as false." }}
    working: $P(\text{cracked} \mid \text{flag}) = \dfrac{{{ true_flags }}}{{{ flagged }}} = {{ posterior | significant(4) }}$
    chart:
      kind: bars
      of: '[10000 * true_flags, 10000 * false_flags]'
      labels: '["cracked", "sound"]'
      title: Flagged welds in every 10,000
    mistakes:
      condition-reversed:
        value: hit
        feedback: This is the chance of a flag given a crack. You need the chance of a crack given a flag.
      base-rate-ignored:
        value: hit / (hit + false_alarm)
        feedback: This would be right if half of all welds were cracked. Weight each rate by its prior.
      not-normalised:
        value: true_flags
        feedback: This is the chance of a crack *and* a flag. Divide by the chance of a flag.

verify:
  - claim: posterior / (1 - posterior) == prior / (1 - prior) * hit / false_alarm
    says: In odds, the flag multiplies ${{ prior }} / {{ 1 - prior }}$ by ${{ hit }} / {{ false_alarm }}$, which gives the same answer.
  - claim: posterior > prior

examples:
  - given: {prior: 0.01, hit: 0.9, false_alarm: 0.09}
    expect: {flagged: 0.0981, posterior: 0.0917}

cards:
  - id: base-rate
    front: How can most of an accurate test's positives be false?
    back: When the condition is rare, a small share of the many negatives outnumbers a large share of the few positives.
