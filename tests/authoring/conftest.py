import textwrap

import pytest

from quizgen.authoring.checking import check_problem


@pytest.fixture
def check(make_problem):
    """Checks a spec, which needs no title."""
    return lambda text, draws=30: check_problem(
        make_problem(textwrap.dedent(text).lstrip("\n") + "\ntitle: t"), draws
    )
