title: The loss of a batch
summary: Softmax row by row, and the mean loss
tags: [softmax, batch]
include: softmax/_shared

given:
  rows: randint(2, 3)
  Z: uniform(-1, 2, step=0.5, size=[rows, 3])
  n: len(Z)
  y: randint(1, len(Z[1]), size=n)

statement: |
  A batch holds {{ n }} examples. Each row of $Z$ has one example's logits, and $y$ lists their true classes.

  $$Z = {{ Z }} \quad y = {{ y }}$$
forecast: Which example will add the most to the loss?

steps:
  P:
    value: softmax(Z, axis=2)
    ask: The probabilities $P$, with a row for each example
    points: 2
    why: Classes compete within an example, and examples never compete. So each *row* is divided by its own sum.
    working: $e^Z = {{ exp(Z) }}$ has the row sums ${{ sum(exp(Z), axis=2) }}$, so $P = {{ P }}$
    mistakes:
      wrong-axis:
        value: softmax(Z, axis=1)
        feedback: Your columns add up to 1. An example is a row, so normalise along each row.
      one-sum-for-all:
        value: exp(Z) / sum(exp(Z))
        feedback: You divided by the sum of the whole matrix. Each row has its own sum.
      not-normalised:
        value: exp(Z)
  losses:
    value: '[-ln(P[i, y[i]]) for i in range(n)]'
    ask: Each example's loss, with the natural logarithm
    why: From each row, pick the true class's probability. The smaller it is, the larger the loss.
    working: $({% for i in range(n) %}-\ln {{ P[i, y[i]] }}{{ ",\ " if i < n }}{% endfor %}) = {{ losses }}$
    mistakes:
      base-10:
        value: losses / ln(10)
      base-2:
        value: losses / ln(2)
      minus-dropped:
        value: -losses
      predicted-class:
        value: -ln(max(P, axis=2))
        when: any([Z[i, y[i]] < max(Z[i]) for i in range(n)])
  J:
    value: sum(losses) / n
    ask: The batch's mean loss $J$
    why: Average over the examples, so that the loss keeps its scale when the batch size changes.
    mistakes:
      sum-for-mean:
        value: sum(losses)
        feedback: This is the sum. Divide by the number of examples.
        credit: 0.5
      averaged-before-the-log:
        value: -ln(mean(exp(-losses)))
        when: max(losses) - min(losses) > 0.3
        feedback: You averaged the probabilities and then took the logarithm. Average the losses themselves.

verify:
  - claim: all(sum(P, axis=2) == 1)
    says: Each row of $P$ adds up to 1.
  - claim: min(losses) <= J <= max(losses)
    says: The mean lies between the smallest loss and the largest.

examples:
  - given: {Z: [[3, 2, 1], [1.2, 2, -0.5]], y: [1, 3]}
    expect: {P: [[0.6652, 0.2447, 0.0900], [0.2934, 0.6530, 0.0536]], losses: [0.408, 2.926], J: 1.667}

cards:
  - id: mean
    front: Why take the mean of a batch's losses and not their sum?
    back: The gradient then keeps its scale as the batch grows, so a change of batch size doesn't also multiply the step.
