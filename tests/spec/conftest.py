import textwrap

import pytest

from quizgen import QuizgenError
from quizgen.marking import grade
from quizgen.render.html import variant_html
from quizgen.variant import draw


@pytest.fixture
def fault(make_problem):
    """The error that a spec ends in, somewhere between loading and marking."""

    def find(text):
        with pytest.raises(QuizgenError) as caught:
            variant = draw(make_problem(text), 1)
            variant_html(variant, solution=True)
            grade(variant, dict.fromkeys(variant.keys, "1"))
        return str(caught.value)

    return find


@pytest.fixture
def spec():
    """A sound spec, in which `value` is on line 5 and `more` starts on line 7."""

    def write(value="1", statement="s", more=""):
        return (
            f"title: t\nstatement: {statement}\nsteps:\n  s:\n    value: {value}\n    ask: a\n"
            + textwrap.dedent(more).lstrip("\n")
        )

    return write
