title: How puzzled is the language model?
summary: Perplexity on a short sentence
tags: [information, perplexity]
include: information/_shared

data:
  sentences:
    - {words: [the, kettle, is, boiling]}
    - {words: [we, missed, the, last, train]}
    - {words: [rain, fell, all, night]}
    - {words: [she, opened, the, old, map]}
given:
  sentence: choice(sentences)
  p: choice([0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8], size=len(sentence.words), distinct=true)
  n: len(p)
require:
  - n == len(sentence.words)

statement: |
  A language model reads a sentence. The table has the probability $p$ that it gave each word, knowing the words before.

  | Word |{% for word in sentence.words %} {{ word }} |{% endfor +%}
  |---|{% for word in sentence.words %}--:|{% endfor +%}
  | $p$ |{% for v in p %} {{ v }} |{% endfor +%}
forecast: The model is as unsure as if it rolled a fair die for each word. About how many sides has that die?

steps:
  surprises:
    value: -log2(p)
    why: Turn each probability into a surprise. The word "{{ sentence.words[argmin(p)] }}" costs the most.
    working: $-\log_2 p = {{ surprises }}$
    chart: {kind: bars, labels: sentence.words, title: The surprise of each word, y_label: bits}
  H:
    value: sum(surprises) / n
    ask: The mean surprise per word
    unit: bits
    why: Average over the words, so that long and short texts can be compared.
    working: $H = {{ sum(surprises) }} / {{ n }} = {{ H }}$
    mistakes:
      nats:
      base-10:
      minus-dropped:
      sum-for-mean:
        value: H * n
        feedback: This is the whole sentence's surprise. Divide by the number of words.
      weighted-by-p:
        value: sum(p * surprises)
        feedback: You weighted the words by their probabilities. Each word came once, so take a plain average.
  perplexity:
    value: 2^H
    ask: The perplexity
    decimals: 2
    why: Undo the logarithm. A fair die with this many sides would be just as surprising.
    mistakes:
      bases-mixed:
        value: exp(H)
        feedback: You raised $e$ to a number of bits. The base must match the logarithm's, so use 2.
      arithmetic-mean:
        value: 1 / mean(p)
        feedback: You inverted the plain mean of the probabilities. Perplexity inverts their geometric mean.

verify:
  - claim: perplexity == prod(p)^(-1 / n)
    says: With no logarithms, $({{ prod(p) }})^{-1/{{ n }}}$ gives the same perplexity.
  - claim: 1 / max(p) <= perplexity <= 1 / min(p)

examples:
  - given: {p: [0.5, 0.25, 0.125, 0.25]}
    expect: {H: 2.000, perplexity: 4.00}

cards:
  - id: uniform
    front: A model guesses uniformly among $V$ words. What is its perplexity?
    back: Exactly $V$. A model that is always sure and right has a perplexity of 1.
