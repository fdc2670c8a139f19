title: Judging a fraud detector
summary: Precision, recall and F1
tags: [classifiers, metrics]

given:
  TP: randint(12, 60)
  FP: randint(4, 50)
  FN: choice([n for n in range(4, 50) if abs(n - FP) >= 12])
  TN: 1000 - TP - FP - FN

statement: |
  A bank tests a fraud detector on {{ TP + FP + FN + TN }} payments. Fraud is the positive class.

  | | Flagged | Passed |
  |---|--:|--:|
  | Fraud | {{ TP }} | {{ FN }} |
  | Honest | {{ FP }} | {{ TN }} |
forecast: How accurate would a detector be if it never flagged anything?
refresher: |
  **Precision** is $TP / (TP + FP)$, **recall** is $TP / (TP + FN)$, and $F_1$ is their harmonic mean.

steps:
  precision:
    label: P
    value: TP / (TP + FP)
    ask: The precision
    why: Of the payments that were flagged, how many were fraud? Read down the first column.
    mistakes:
      recall-for-precision:
        value: TP / (TP + FN)
        feedback: This is the recall. Precision divides by everything that was *flagged*.
  recall:
    label: R
    value: TP / (TP + FN)
    ask: The recall
    why: >-
      Of the frauds, how many were flagged? Read along the first row. This detector has more
      {{ "false alarms than misses" if FP > FN else "misses than false alarms" }}.
    mistakes:
      precision-for-recall:
        value: TP / (TP + FP)
        feedback: This is the precision. Recall divides by everything that *was fraud*.
  F1:
    value: 2 / (1 / precision + 1 / recall)
    ask: The $F_1$ score
    why: The harmonic mean leans towards the weaker of the two, so a detector can't score well on one alone.
    working: $F_1 = \dfrac{2PR}{P + R} = \dfrac{2 \cdot {{ precision }} \cdot {{ recall }}}{{{ precision }} + {{ recall }}} = {{ F1 }}$
    mistakes:
      arithmetic-mean:
        value: (precision + recall) / 2
        feedback: This is the plain average. $F_1$ is the harmonic mean, $2PR / (P + R)$.
      factor-2-dropped:
        value: F1 / 2
        feedback: The factor 2 is missing from $2PR / (P + R)$.
  accuracy:
    value: (TP + TN) / (TP + FP + FN + TN)
    ask: The accuracy
    why: >-
      It looks fine only because fraud is rare. Flagging nothing would score
      ${{ (FP + TN) / (TP + FP + FN + TN) }}$, and catch no fraud at all.
    chart:
      kind: bars
      of: '[precision, recall, F1, accuracy]'
      labels: '["precision", "recall", "F1", "accuracy"]'
      title: Four scores for one detector
    mistakes:
      error-rate:
        value: 1 - accuracy
        feedback: This is the share that it got wrong. Accuracy is the share that it got right.

verify:
  - claim: F1 == 2 * TP / (2 * TP + FP + FN)
    says: Straight from the counts, $F_1 = 2TP / (2TP + FP + FN) = {{ 2 * TP }} / {{ 2 * TP + FP + FN }}$.
  - claim: min(precision, recall) <= F1 <= max(precision, recall)
    says: It lies between the precision and the recall.

examples:
  - given: {TP: 30, FP: 10, FN: 20, TN: 140}
    expect: {precision: 0.750, recall: 0.600, F1: 0.667, accuracy: 0.850}

cards:
  - id: threshold
    front: You lower a detector's threshold, so that it flags more. What happens to recall and precision?
    back: Recall can only rise or stay. Precision usually falls, though it need not.
