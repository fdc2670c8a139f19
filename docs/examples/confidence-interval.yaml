title: How much is in the bottles?
tags: [statistics]
decimals: 2

given:
  n: randint(6, 9)
  x: normal(498, 4, step=0.5, size=n)
  level: choice([90, 95, 99])

statement: |
  A machine should fill bottles with 500 ml. A random sample of {{ n }} holds, in ml:

  {{ x | join(", ") }}

  Assume that the volumes are normally distributed.

steps:
  m:
    label: \bar x
    value: mean(x)
    ask: The sample mean
    unit: ml
  s:
    value: std(x, ddof=1)
    ask: The sample standard deviation
    unit: ml
    mistakes:
      population: {value: std(x), feedback: 'A sample divides by $n - 1$, not by $n$.', credit: 0.5}
  t:
    value: t_quantile((1 + level / 100) / 2, n - 1)
    why: The spread is estimated, so use Student's $t$ with {{ n - 1 }} degrees of freedom.
    working: $t = {{ t }}$
  interval:
    value: m + [-1, 1] * t * s / sqrt(n)
    ask: The {{ level }}% confidence interval for the mean, as (low, high)
    points: 2
    mistakes:
      normal:
        value: m + [-1, 1] * normal_quantile((1 + level / 100) / 2) * s / sqrt(n)
        feedback: You used the normal distribution. With an estimated spread, use Student's $t$.
  plausible:
    value: interval[1] <= 500 <= interval[2]
    ask: Is a mean of 500 ml plausible at this level?

require:
  - abs(interval - 500) > 0.1  # so that rounding can't change the last answer
examples:
  - given: {n: 6, x: [496, 498, 500, 497, 499, 498], level: 95}
    expect: {m: 498, s: 1.414, t: 2.571, interval: [496.52, 499.48], plausible: no}
