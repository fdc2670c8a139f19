title: Moves that are not allowed
summary: Masking logits with minus infinity
tags: [softmax, masks]
include: softmax/_shared

given:
  moves: randint(4, 5)
  z: uniform(-1, 2.5, step=0.1, size=moves, distinct=true)
  K: len(z)
  illegal: sort(randint(1, K, size=max(K - 3, 1), distinct=true))
  y: choice([k for k in range(K) if k not in illegal])

statement: |
  A game-playing model scores {{ K }} moves with the logits $z = {{ z }}$. In this position the rules forbid
  {{ plural(len(illegal), "move") }} {{ join(illegal, ", ", " and ") }}, so the program replaces
  {{ plural(len(illegal), "that logit", "those logits") }} with $-\infty$ before softmax. An expert plays move {{ y }}.
forecast: Does the mask raise or lower the probability of the expert's move?

steps:
  masked:
    label: \tilde z
    value: '[-inf if k in illegal else z[k] for k in range(K)]'
    why: Apply the mask first, while the scores are still logits.
    working: $\tilde z = {{ masked }}$
  exps:
    label: e^{\tilde z}
    value: exp(masked)
    why: $e^{-\infty} = 0$, so a forbidden move has no weight at all. No finite logit would do that exactly.
  S:
    value: sum(exps)
    ask: The sum $S$ of the exponentials, after masking
    why: Only the legal moves add anything.
    mistakes:
      mask-ignored:
        value: sum(exp(z))
        feedback: Your sum includes a forbidden move. Its exponential is $e^{-\infty} = 0$.
      masked-with-0:
        value: S + len(illegal)
        feedback: You masked with a logit of 0, which still weighs $e^0 = 1$. A logit of $-\infty$ weighs 0.
  p:
    value: exps / S
    ask: The probabilities $p$ of all {{ K }} moves
    why: >-
      The legal moves share everything. The expert's move rises from
      ${{ softmax(z)[y] | fixed(3) }}$ without the mask to ${{ p[y] | fixed(3) }}$.
    chart: {kind: bars, title: The probability of each move, x_label: move, y_label: probability}
    mistakes:
      not-normalised:
      zeroed-afterwards:
        value: where(exps > 0, softmax(z), 0)
        feedback: You zeroed the forbidden moves after softmax, so the rest add up to less than 1. Mask first.
  J:
    value: -ln(p[y])
    ask: The loss $J$ on the expert's move, with the natural logarithm
    why: The model pays nothing for liking a move that it could never play.
    working: $J = -\ln p_{{{ y }}} = -\ln {{ p[y] }} = {{ J }}$
    mistakes: [base-10, base-2, minus-dropped, predicted-class]

verify:
  - claim: sum(p) == 1 and all(p[illegal] == 0)
    says: The legal moves add up to 1, and a forbidden move has exactly 0.
  - claim: p[y] > softmax(z)[y]

examples:
  - given: {z: [1, 2, 3, 4, 1, 2, 3, 9], illegal: [8], y: 4}
    expect: {p: [0.024, 0.064, 0.175, 0.475, 0.024, 0.064, 0.175, 0]}
  - given: {z: [3, 5, 2, 1], illegal: [2], y: 1}
    expect: {p: [0.6652, 0, 0.2447, 0.0900], J: 0.408}

cards:
  - id: why-infinity
    front: Why mask a logit with $-\infty$ and not with 0?
    back: A logit of 0 still has the weight $e^0 = 1$. Only $e^{-\infty}$ is 0.
  - id: all-masked
    front: What does softmax give if every logit is masked?
    back: Every exponential is 0, so each probability is $0/0$, which is NaN. At least one class must stay.
