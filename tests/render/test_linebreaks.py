import re
from pathlib import Path

import pytest

from quizgen.render.linebreaks import pieces
from quizgen.render.mathml import mathml

FORMULAS = Path(__file__).with_name("formulas.txt").read_text("utf-8").splitlines()


def test_a_chain_breaks_before_its_relations():
    assert pieces("S = 3.3201 + 7.3891 + 0.6065 = 11.315700 = 11.316") == [
        "S = 3.3201 + 7.3891 + 0.6065 ",
        "{}= 11.315700 = 11.316",
    ]


def test_a_sign_after_a_comma_stays_a_sign():
    assert pieces(r"z = (-1.23456,\ -2.34567,\ -3.45678,\ -4.56789)") == [
        r"z = (-1.23456,\ -2.34567,\ {}",
        r"-3.45678,\ -4.56789)",
    ]


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1.23456 + 2.34567 + 3.45678}{4.56789 + 5.67891 + 6.78912}",
        r"\begin{aligned}a &= 1.23456 + 2.34567\\ &= 3.45678 + 4.56789\end{aligned}",
        r"\sqrt[1.23456 + 2.34567 + 3.45678 + 4.56789 + 5.67891]{x}",
        r"\color{red} 1.23456 + 2.34567 + 3.45678 = 4.56789 + 5.67891",
    ],
)
def test_groups_stay_whole(latex):
    assert pieces(latex) == [latex]


@pytest.mark.parametrize("latex", FORMULAS)
def test_pieces_show_what_the_whole_does(latex):
    def seen(markup):
        return re.sub(r"<[^>]*>|\s", "", markup)

    long = f"{latex} = {latex}"
    assert "".join(seen(mathml(piece)) for piece in pieces(long)) == seen(mathml(long))
