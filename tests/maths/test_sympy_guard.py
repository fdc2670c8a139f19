import sys

import pytest
import sympy

from quizgen.maths.numbers import TooLargeError
from quizgen.maths.sympy_guard import guarded


def test_the_stop_is_not_lost_in_a_closing_generator():
    waiting = [(n for n in range(3))]
    next(waiting[0])

    def job():
        waiting.clear()
        return sympy.expand(sympy.Symbol("x"))

    earlier = sys.gettrace()
    with pytest.raises(TooLargeError, match="did not finish"):
        guarded(job, -1)
    assert sys.gettrace() is earlier
