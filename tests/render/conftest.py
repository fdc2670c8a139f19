import pytest

WEATHER = r"""
title: A weather forecast
summary: From logits to a loss.
tags: [softmax, cell-I]
given:
  z: uniform(-2, 3, step=0.1, size=3)
  y: randint(1, 3)
statement: A model gives the logits $z = {{ z }}$, and class {{ y }} is right.
forecast: Will the loss be above $\ln 3$?
refresher: Softmax is $e^{z_k} / S$.
steps:
  exps:
    value: exp(z)
    why: Exponentials are positive.
  S:
    value: sum(exps)
  p:
    value: exps / S
    ask: The probabilities $p$
    chart: {kind: bars, title: Probabilities}
  J:
    value: -ln(p[y])
    ask: The loss $J$
    points: 2
    unit: nats
verify:
  - sum(p) == 1
cards:
  - front: Which probability sets the loss?
    back: The true class's.
"""


@pytest.fixture(scope="session")
def weather(make_problem):
    return make_problem(WEATHER, id="weather")


@pytest.fixture(scope="session")
def rainy(weather):
    """Worked by hand: exponentials (3.3201, 7.3891, 0.6065), S = 11.3157, J = 2.926."""
    from quizgen.variant import draw

    return draw(weather, given={"z": [1.2, 2.0, -0.5], "y": 3})
