title: Turning the temperature dial
summary: Softmax with a temperature
tags: [softmax, temperature]
include: softmax/_shared

given:
  classes: randint(3, 4)
  z: uniform(-1, 1.8, step=0.2, size=classes, distinct=true)
  T: choice([0.5, 0.8, 2, 4])

statement: |
  A language model has the logits $z = {{ z }}$ for its next word. It samples at temperature
  $T = {{ T }}$, which means that it divides the logits by $T$ before softmax.
forecast: Can a temperature change which word is the most likely?

steps:
  scaled:
    label: z / T
    value: z / T
    ask: The scaled logits $z / T$
    why: Dividing by {{ T }} {{ "narrows" if T > 1 else "widens" }} every gap, and leaves the order alone.
    working: $z / T = {{ z }} / {{ T }} = {{ scaled }}$
    mistakes:
      multiplied-by-T:
        value: z * T
        feedback: You multiplied by the temperature. Divide by it.
  exps:
    label: e^{z / T}
    value: exp(scaled)
    why: From here on it is ordinary softmax. Exponentiate.
  S:
    value: sum(exps)
    why: Add them up.
  p:
    value: exps / S
    ask: The probabilities $p$ at this temperature
    points: 2
    why: Divide by the sum. Word {{ argmax(z) }} is the favourite at any temperature.
    chart: {kind: bars, title: The probability of each word, x_label: word, y_label: probability}
    mistakes:
      not-normalised:
      negated-logits:
        value: softmax(-scaled)
      temperature-ignored:
        value: softmax(z)
        feedback: These are the probabilities at $T = 1$. Exponentiate the scaled logits.
      divided-afterwards:
        value: softmax(z) / T
        feedback: You divided the probabilities by $T$. It divides the logits, before softmax.
  effect:
    value: '"flatter" if T > 1 else "sharper" if T < 1 else "the same"'
    ask: How does this distribution compare with the one at $T = 1$?
    choices: [sharper, flatter, the same]
    why: >-
      At $T = 1$ the favourite has ${{ max(softmax(z)) | fixed(3) }}$, and here it has ${{ max(p) | fixed(3) }}$.
      {{ "Heat evens out the chances." if T > 1 else "Cooling concentrates them on the favourite." }}
    mistakes:
      treated-as-a-shift:
        value: '"the same"'
        feedback: Adding a number to every logit changes nothing, but dividing by one changes the gaps.

verify:
  - claim: sum(p) == 1 and argmax(p) == argmax(z)
    says: The probabilities add up to 1, and the largest logit still wins.
  - claim: (max(p) < max(softmax(z))) == (T > 1)

examples:
  - given: {z: [1, -2, 0], T: 2}
    expect: {p: [0.55, 0.12, 0.33], effect: flatter}

cards:
  - id: extremes
    front: What does softmax approach as the temperature grows without bound? And as it falls to 0?
    back: Hot, it approaches equal probabilities. Cold, all the probability goes to the largest logit, shared if there is a tie.
