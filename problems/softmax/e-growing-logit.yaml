title: One logit runs away
summary: One logit grows without bound
tags: [softmax, cell-E]
include: softmax/_shared

symbols:
  t: real
given:
  others: randint(2, 3)
  z: shuffle(concat(uniform(1.5, 3.5, step=0.5), randint(-1, 1, size=others)))  # at the first t
  K: len(z)
  m: argmax(z)
  t1: max(z)
  rest: z[range(K) != m]
  t2: randint(7, 12)

statement: |
  As a model trains, class {{ m }}'s logit $t$ keeps growing while the others stay put:
  $z = ({% for k in range(K) %}{{ "t" if k == m else z[k] }}{{ ",\ " if k < K }}{% endfor %})$.
forecast: Is there a value of $t$ at which the other classes have no probability left at all?

steps:
  exps:
    label: e^z
    value: exp(z)
    why: Start with $t = {{ t1 }}$, and exponentiate.
  S:
    value: sum(exps)
    why: Add them up.
  p:
    value: exps / S
    ask: The probabilities $p$ at $t = {{ t1 }}$
    why: Divide. Class {{ m }} leads, but the others still hold ${{ (100 - 100 * p[m]) | fixed(0) }}\%$ between them.
    mistakes: [not-normalised, logits-over-sum, sigmoid-each, negated-logits]
  exps2:
    label: e^z
    value: exp(where(range(K) == m, t2, z))
    why: Now put $t = {{ t2 }}$. Only one exponential changes, and it dwarfs the rest.
    working: $e^{{{ t2 }}} = {{ exps2[m] }}$
  S2:
    label: S
    value: sum(exps2)
    why: The sum is now almost all that one term.
    working: $S = {{ exps2[m] }} + {{ sum(exp(rest)) }} = {{ S2 }}$
  p2:
    label: p
    value: exps2 / S2
    ask: The probabilities $p$ at $t = {{ t2 }}$
    digits: 3
    why: The other classes are down to tiny shares, but not to 0. That is why this part asks for significant digits.
    working: $p = e^z / S = {{ p2 | fixed(8) }}$
    mistakes:
      rounded-to-zero:
        value: onehot(m, K)
        feedback: The small probabilities are not 0. Give their first significant digits, as in 1.23e-5.
      old-sum:
        value: exps2 / S
        feedback: You divided by the sum from the first part. $S$ grows with $t$, so work it out again.
  top:
    label: p_m
    value: exp(t) / sum(concat(exp(t), [count(rest == v) * exp(v) for v in reverse(unique(rest))]))
    ask: Class {{ m }}'s probability $p_{{{ m }}}$ for any $t$
    why: Leave $t$ as a letter. The other classes add only a constant to the denominator.
    working: $p_{{{ m }}} = \dfrac{e^t}{S} = \dfrac{e^t}{e^t + {{ sum(exp(rest)) }}}$
    chart:
      kind: curve
      range: [-4, 12]
      title: The probability of class {{ m }} as its logit grows
      y_label: probability
    mistakes:
      own-term-left-out:
        value: exp(t) / sum(exp(rest))
        feedback: The denominator sums over every class, so it needs $e^t$ as well.
      sigmoid-of-t:
        value: 1 / (1 + exp(-t))
        feedback: That would be right against a single rival with logit 0. Add a term for each other class.
  p_limit:
    value: onehot(m, K)
    ask: The limit of the whole vector $p$ as $t \to \infty$
    tolerance: 0
    why: >-
      Divide top and bottom by $e^t$: the constant fades and $p_{{{ m }}}$ climbs towards 1, so the rest
      fall towards 0. No finite $t$ gets there.
    working: $p_{{{ m }}} = \dfrac{1}{1 + {{ sum(exp(rest)) }}\, e^{-t}} \to 1$, so $p \to {{ p_limit }}$

verify:
  - claim: subs(top, t, t1) == p[m] and subs(top, t, t2) == p2[m]
    says: At $t = {{ t1 }}$ and $t = {{ t2 }}$, the formula gives back the two values of $p_{{{ m }}}$ found above.
  - claim: limit(top, t, inf) == p_limit[m]
    says: The curve levels off at 1, as the limit says.

examples:
  - given: {z: [2, 0, 0], t2: 10}
    expect:
      S: 9.389
      p: [0.787, 0.107, 0.107]
      S2: 22028.5
      p2: [0.99991, 0.0000454, 0.0000454]
      top: e^t / (e^t + 2)
      p_limit: [1, 0, 0]

cards:
  - id: limit
    front: One logit grows without bound while the others stay fixed. What does $p$ approach?
    back: A one-hot vector, with 1 for that class and 0 for the rest. No finite logit quite gets there.
  - id: rate
    front: One class is far ahead, and its logit gains 1 more. What happens to each other probability?
    back: It shrinks by a factor of almost $e$, because $S$ is almost all the leader's exponential.
