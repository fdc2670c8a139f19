title: Differentiating softmax
summary: Entries of the Jacobian, as formulas
tags: [softmax, jacobian, formula]
include: softmax/_shared

symbols:
  t: real
given:
  rest: uniform(-2, 2, step=0.5, size=2, distinct=true)
  j: randint(2, 3)

statement: |
  Three classes have the logits $z = (t,\ {{ rest[1] }},\ {{ rest[2] }})$. Only the first can change.
  You may leave powers of $e$ as they are.
forecast: Where does $p_1$ respond most to $t$? When it is near 0, near one half, or near 1?

steps:
  S:
    value: exp(t) + exp(rest[1]) + exp(rest[2])
    why: Only one term of the sum depends on $t$, so $dS/dt = e^t$.
    working: $S = {{ S }}$
  p_1:
    value: exp(t) / S
    ask: The probability $p_1$
    why: Here $t$ is in both the numerator and the denominator.
    working: $\displaystyle p_1 = \frac{e^t}{S} = {{ p_1 }}$
    mistakes:
      own-term-left-out:
        value: exp(t) / (exp(rest[1]) + exp(rest[2]))
        feedback: The denominator sums over every class, so it needs $e^t$ as well.
  own:
    label: dp_1 / dt
    value: p_1 * (1 - p_1)
    ask: Its derivative $dp_1 / dt$
    points: 2
    why: Use the quotient rule, then spot $p_1$ in the result. The slope peaks at $1/4$, where $p_1$ is one half.
    working: $\dfrac{dp_1}{dt} = \dfrac{e^t S - e^t e^t}{S^2} = p_1 (1 - p_1)$
    chart: {kind: curve, range: [-5, 7], title: The slope of the first probability, y_label: slope}
    mistakes:
      sum-held-fixed:
        value: p_1
        feedback: You differentiated only the numerator. The denominator depends on $t$ too.
      quotient-rule-sign:
        value: p_1 * (1 + p_1)
        feedback: The quotient rule subtracts its second term. Check that sign.
  other:
    label: dp_j / dt
    value: -exp(t + rest[j - 1]) / S^2
    ask: The derivative $dp_{{{ j }}} / dt$ of class {{ j }}'s probability
    points: 2
    why: This numerator is a constant, so only the growing denominator matters. The slope is always negative.
    working: $\dfrac{dp_{{{ j }}}}{dt} = -\dfrac{e^{{{ rest[j - 1] }}}\, e^t}{S^2} = -p_1\, p_{{{ j }}}$
    mistakes:
      diagonal-only:
        value: 0
        feedback: Class {{ j }}'s logit is fixed, but its denominator holds $e^t$. Differentiate that.
      minus-dropped:
        value: -other
        feedback: The sign is wrong. As $t$ grows, the other classes lose probability.

verify:
  - claim: diff(p_1, t) == own and diff(exp(rest[j - 1]) / S, t) == other
    says: These are two entries of $\operatorname{diag}(p) - p p^\top$, the Jacobian of any softmax.
  - claim: diff(-ln(p_1), t) == p_1 - 1
    says: If class 1 is true, the loss $-\ln p_1$ has the slope $-p_1 (1 - p_1) / p_1 = p_1 - 1$, the familiar error.

examples:
  - given: {rest: [0, 0], j: 2}
    expect:
      p_1: e^t / (e^t + 2)
      own: 2 * e^t / (e^t + 2)^2
      other: -e^t / (e^t + 2)^2

cards:
  - id: saturation
    front: Softmax is nearly flat where $p_y$ is near 0. Why does a badly wrong model still learn fast?
    back: The logarithm in the loss divides that slope by $p_y$. What is left is $p_y - 1$, which is near $-1$.
