title: A ball thrown from a cliff
tags: [physics]
digits: 3

given:
  v: randint(12, 30)
  angle: uniform(20, 70, step=5)
  h: randint(10, 60)
  g: 9.81

statement: |
  A ball leaves the top of a cliff {{ h }} m high at {{ v }} m/s, {{ angle }}° above the horizontal.
  Take $g = {{ g }}\ \mathrm{m/s^2}$, and ignore the air.

steps:
  vx:
    label: v_x
    value: v * cos(radians(angle))
    why: Split the velocity. The horizontal part never changes.
  vy:
    label: v_y
    value: v * sin(radians(angle))
    ask: The vertical velocity at the start
    unit: m/s
    mistakes:
      radians: {value: v * sin(angle), feedback: Your calculator is set to radians.}
      cosine:
        value: vx
        when: angle != 45
        feedback: That is the horizontal part. The vertical one takes the sine.
  T:
    value: (vy + sqrt(vy^2 + 2 * g * h)) / g
    ask: The time until it lands
    unit: s
    why: Solve $h + v_y T - \tfrac12 g T^2 = 0$, and keep the positive root.
    mistakes:
      level-ground: {value: 2 * vy / g, feedback: That is when it passes the cliff's top again.}
  R:
    value: vx * T
    ask: How far from the cliff it lands
    unit: m

verify:
  - claim: h + vy * T - g * T^2 / 2 == 0
    says: After {{ T | significant(3) }} s the height is 0.
examples:
  - given: {v: 20, angle: 30, h: 15}
    expect: {vy: 10.0, T: 3.04, R: 52.7}
