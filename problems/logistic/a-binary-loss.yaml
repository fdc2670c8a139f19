title: A yes-or-no prediction
summary: The sigmoid and the binary loss
tags: [logistic, loss]
include: logistic/_shared

symbols:
  u: real  # for the chart
given:
  z: choice([-1, 1]) * uniform(0.2, 2.8, step=0.01)
  y: randint(0, 1)

statement: |
  A logistic model predicts whether a parcel will be late (label 1) or on time (label 0). For one parcel
  its logit is $z = {{ z }}$. The parcel arrives {{ "late" if y == 1 else "on time" }}, so $y = {{ y }}$.
forecast: Will the loss be above or below $\ln 2 \approx 0.693$, the loss of a coin toss?

steps:
  p:
    value: 1 / (1 + exp(-z))
    ask: The predicted probability $p$ that the parcel is late
    why: The sigmoid squeezes any logit into $(0, 1)$. A {{ "positive logit lands above" if z > 0 else "negative logit lands below" }} one half.
    working: $p = \dfrac{1}{1 + e^{-z}} = \dfrac{1}{1 + e^{{{ -z }}}} = \dfrac{1}{{{ 1 + exp(-z) }}} = {{ p }}$
    mistakes: [exponent-sign, odds]
  J:
    value: -ln(p if y == 1 else 1 - p)
    ask: The loss $J$, with the natural logarithm
    points: 2
    why: >-
      The loss is minus the logarithm of the probability given to what happened, here ${{ "p" if y == 1 else "1 - p" }}$.
      The model leaned the {{ "right way, and beats" if J < ln(2) else "wrong way, and loses to" }} a coin toss.
    working: $J = -\ln {{ "p" if y == 1 else "(1 - p)" }} = -\ln {{ p if y == 1 else 1 - p }} = {{ J }}$
    chart:
      kind: curve
      of: ln(1 + exp((1 - 2 * y) * u))
      range: [-4, 4]
      title: The loss for this label against the logit
      x_label: logit
      y_label: loss
    mistakes:
      other-label:
        value: -ln(1 - p if y == 1 else p)
        feedback: This is the loss for the other label. Use $p$ when $y = 1$, and $1 - p$ when $y = 0$.
      both-terms:
        value: -ln(p) - ln(1 - p)
        feedback: You kept both terms of the formula. The factors $y$ and $1 - y$ switch one of them off.
      base-10:
        value: J / ln(10)
        feedback: You used base 10. The loss takes the natural logarithm, the ln key.
        credit: 0.5
      minus-dropped:
        value: -J
        feedback: The minus sign is missing. A loss is never negative.

verify:
  - claim: J == ln(1 + exp((1 - 2 * y) * z))
    says: Straight from the logit, $\ln(1 + e^{{{ (1 - 2 * y) * z }}})$ gives the same loss.

examples:
  - given: {z: 0.833, y: 1}
    expect: {p: 0.697, J: 0.361}

cards:
  - id: log-odds
    front: What does the logit of a logistic model measure?
    back: The log-odds, $z = \ln \dfrac{p}{1 - p}$. A logit of 0 is an even chance.
