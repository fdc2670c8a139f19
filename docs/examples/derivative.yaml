title: The product rule
tags: [calculus]

symbols:
  x: real
given:
  a: randint(2, 6)
  n: randint(2, 4)
  k: choice([-3, -2, 2, 3])
  f: a * x^n * exp(k * x)
  x0: uniform(0.5, 1.5, step=0.25)

statement: Let $f(x) = {{ f }}$.

steps:
  df:
    label: f'(x)
    value: diff(f, x)
    ask: The derivative $f'(x)$
    points: 2
    why: Differentiate one factor at a time, and add. The chain rule brings down the {{ k }}.
    mistakes:
      both-at-once:
        value: diff(a * x^n, x) * diff(exp(k * x), x)
        feedback: The derivative of a product is not the product of the derivatives.
      no-chain-rule:
        value: a * (n * x^(n - 1) + x^n) * exp(k * x)
        feedback: The derivative of $e^{{{ k }}x}$ has a factor of ${{ k }}$.
        credit: 0.5
  slope:
    value: subs(df, x, x0)
    ask: The slope at $x = {{ x0 }}$
    digits: 3

verify:
  - claim: df == f * (n / x + k)
    says: The logarithmic derivative agrees, since $f'/f = {{ n }}/x {{ k | signed }}$.
examples:
  - given: {a: 2, n: 2, k: 3, x0: 1}
    expect: {df: (4*x + 6*x^2) * exp(3*x), slope: 200.86}
