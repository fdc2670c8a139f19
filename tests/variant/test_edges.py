import math

import pytest

from quizgen.errors import QuizgenError
from quizgen.variant import draw

SPEC = """
title: Edges
statement: Take {{{{ a }}}}.
given: {{a: '{draw}'}}
steps:
  root: sqrt(a)
  edge: {{value: '{edge}', ask: It}}
"""


@pytest.mark.parametrize("edge", ["floor(root)", "root >= 3", "argmax([root, 3])"])
def test_no_draw_lets_honest_rounding_tip_an_exact_answer(make_problem, edge):
    problem = make_problem(SPEC.format(draw="choice([8.9999, 8.5, 9.5])", edge=edge))
    assert round(math.sqrt(8.9999), 4) == 3
    assert {float(draw(problem, seed).values["a"]) for seed in range(40)} == {8.5, 9.5}


def test_a_problem_that_is_always_on_an_edge_still_draws(make_problem):
    problem = make_problem(SPEC.format(draw="choice([8.9999, 8.99999])", edge="floor(root)"))
    assert draw(problem, 1).keys["edge"].text == "2"


def test_the_steps_share_one_limit_on_work(make_problem):
    steps = "".join(f"  s{n}: sum(range(9999) + {n})\n" for n in range(30))
    spec = f"title: T\nstatement: S\nsteps:\n{steps}  last: {{value: s29, ask: It}}\n"
    with pytest.raises(QuizgenError, match="operations"):
        draw(make_problem(spec))
