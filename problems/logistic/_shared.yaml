# What the logistic regression problems have in common. The logit is named z.

refresher: |
  - The **sigmoid** turns a logit into the probability of label 1: $p = \sigma(z) = 1 / (1 + e^{-z})$.
  - The **loss** is $-\ln p$ if the label $y$ is 1, and $-\ln(1 - p)$ if it is 0.
  - The **gradient** of the loss is $(p - y)\,x$ for the weights, and $p - y$ for the bias.

mistakes:
  exponent-sign:
    value: sigmoid(-z)
    when: z != 0
    feedback: This is the probability of label 0. The sigmoid has $e^{-z}$ in its denominator, so check that sign.
  odds:
    value: exp(z)
    feedback: $e^z$ is the odds, not the probability. Divide it by $1 + e^z$.
