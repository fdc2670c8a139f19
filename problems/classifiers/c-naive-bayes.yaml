title: A word never seen in spam
summary: Naive Bayes with add-one smoothing
tags: [classifiers, bayes]
digits: 3

data:
  words: [prize, meeting, today]
given:
  counts: '[[randint(4, 9), 0, randint(1, 5)], [randint(1, 2), randint(2, 6), randint(3, 9)]]'
  messages: randint(3, 8, size=2, distinct=true)
  message: choice([[1, 2], [1, 2, 3], [1, 1, 2], [1, 2, 1, 3]])
  V: len(words)
require:
  - abs(spam - 0.5) > 0.02

statement: |
  A multinomial naive Bayes filter knows {{ V }} words. It was trained on {{ messages[1] }} spam messages and
  {{ messages[2] }} real ones, in which the words came this many times:

  | |{% for word in words %} {{ word }} |{% endfor +%}
  |---|--:|--:|--:|
  | Spam |{% for c in counts[1] %} {{ c }} |{% endfor +%}
  | Real |{% for c in counts[2] %} {{ c }} |{% endfor +%}

  It uses add-one smoothing for the words, and none for the priors. A new message reads "{{ join(words[message], " ") }}".
forecast: With no smoothing, what chance of being spam would this message get?
refresher: |
  **Naive Bayes** scores a class by its prior times the probability of each word in the message.
  With **add-one smoothing**, that is (count + 1) / (the class's total count + the size of the vocabulary).

steps:
  likelihoods:
    value: '[(row + 1) / (sum(row) + V) for row in counts]'
    ask: The smoothed probability of each word in each class, laid out as in the table
    points: 2
    why: Add 1 to every count, and so {{ V }} to each row's total. Otherwise one unseen word would veto a whole class.
    working: >-
      $\begin{bmatrix}{% for row in counts %}{% for c in row %} {{ c + 1 }}/{{ sum(row) + V }} {{ "&" if not loop.last }}{% endfor %}
      {{ "\\" if loop.first }}{% endfor %} \end{bmatrix} = {{ likelihoods | significant(4) }}$
    mistakes:
      not-smoothed:
        value: '[row / sum(row) for row in counts]'
        feedback: These are the raw shares. Add 1 to every count first.
      total-not-raised:
        value: '[(row + 1) / sum(row) for row in counts]'
        feedback: Your rows add up to more than 1. Add the size of the vocabulary to each total.
      total-raised-by-1:
        value: '[(row + 1) / (sum(row) + 1) for row in counts]'
        feedback: Each of the {{ V }} words gains a count, so the total gains {{ V }}, not 1.
  scores:
    value: messages / sum(messages) * prod(likelihoods[:, message], axis=2)
    ask: Each class's prior times its probability of these words, spam first
    why: Multiply in a factor for every word of the message. Treating the words as independent is the *naive* part.
    working: >-
      {% for i in range(2) %}{{ "Spam" if i == 1 else " and real" }} has $\dfrac{{{ messages[i] }}}{{{ sum(messages) }}}
      {% for w in message %} \cdot \dfrac{{{ counts[i, w] + 1 }}}{{{ sum(counts[i]) + V }}}{% endfor %}
      = {{ scores[i] | significant(4) }}${% endfor %}
    mistakes:
      prior-left-out:
        value: prod(likelihoods[:, message], axis=2)
        feedback: The priors are missing. Multiply by each class's share of the training messages.
      repeat-counted-once:
        value: messages / sum(messages) * prod(likelihoods[:, unique(message)], axis=2)
        when: len(unique(message)) < len(message)
        feedback: A word that comes twice gives its factor twice.
  spam:
    value: 1 / (1 + scores[2] / scores[1])
    ask: The probability that the message is spam
    why: The two scores are in the right ratio, but don't add up to 1. Take spam's share.
    working: >-
      {% set s = scores | significant(4) %}$P(\text{spam} \mid \text{words})
      = \dfrac{{{ s[1] }}}{{{ s[1] }} + {{ s[2] }}} = {{ spam | significant(4) }}$
    mistakes:
      not-normalised:
        value: scores[1]
        feedback: This is spam's score. Divide it by the sum of both scores.
  label:
    value: '"spam" if spam > 0.5 else "real"'
    ask: The filter's verdict
    choices: [spam, real]
    why: The filter picks the more probable class. With no smoothing, "meeting" alone would have ruled spam out.

verify:
  - claim: all(sum(likelihoods, axis=2) == 1) and min(likelihoods) > 0
    says: Each class's word probabilities add up to 1, and none is 0.

examples:
  - given: {counts: [[3, 0, 1], [1, 2, 3]], messages: [2, 3], message: [1, 2]}
    expect: {scores: [0.03265, 0.04444], spam: 0.4235, label: real}

cards:
  - id: naive
    front: What does naive Bayes assume?
    back: That the features are independent of each other once the class is known.
  - id: smoothing
    front: Why does naive Bayes smooth its counts?
    back: A word never seen in a class would make that class's whole product 0, whatever the other words say.
