import unicodedata
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from pypdf import PdfReader

from quizgen.render.mathml import mathml

FORMULAS = (Path(__file__).parents[1] / "formulas.txt").read_text("utf-8").splitlines()
MORE = [
    r"\lim_{t\to\infty} f(t) \int\limits_0^1 x\,\mathrm{d}x \sum\nolimits_i a",
    r"\textcolor{blue}{y} \cancel{x} \xcancel{w} \not\in \underline{ab} x\!y",
    r"\overbrace{a+b}^{n} \xrightarrow{f} \overrightarrow{AB} \ddot y \widetilde{uv}",
    r"\left\{ x \middle| \frac{x}{2} \right\} \Bigg[ a \Bigg] {}_a^b X \prescript{c}{d}{Y} f''",
    r"\begin{array}{l|r}\hline a&b\\ \hline c&\\\hline\end{array} \begin{matrix}\end{matrix}",
    r"\begin{align}a&=b & c&=d\\ e&=f \tag{3}\end{align}",
    r"\frac{}{} \sqrt{} x^{} \text{} \scriptstyle z \texttt{t} \ldots",
]


def characters(text):
    """Letters and digits, whatever their style."""
    plain = unicodedata.normalize("NFKD", text)
    return sorted(c for c in plain if unicodedata.category(c) in ("Ll", "Lu", "Nd"))


@pytest.fixture
def glyphs(printer, sheet_saying):
    """Where each character of a displayed formula is put."""

    def glyphs(latex):
        found = []

        def visit(text, outer, inner, *_):
            x, y = (outer[4 + n] + inner[4] * outer[n] + inner[5] * outer[2 + n] for n in (0, 1))
            found.extend((c, x, y) for c in unicodedata.normalize("NFKD", text))

        pdf = printer.sheet(sheet_saying(f"«\n\n{{% raw %}}$${latex}$${{% endraw %}}\n\n»"))
        PdfReader(BytesIO(pdf)).pages[0].extract_text(visitor_text=visit)
        order = [c for c, *_ in found]
        return found[order.index("«") + 1 : order.index("»")]

    return glyphs


@pytest.mark.parametrize("latex", FORMULAS + MORE)
def test_every_letter_and_digit_is_printed_and_nothing_else(glyphs, latex):
    wanted = "".join(fromstring(mathml(latex, True)).itertext())
    assert characters("".join(c for c, *_ in glyphs(latex))) == characters(wanted)


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{a}{b}",
        r"x^a_b",
        r"\sum^a_b",
        r"\binom{a}{b}",
        r"\overset{a}{b}",
        r"\underbrace{a}_b",
        r"\sqrt[a]{b}",
        r"\begin{pmatrix}a\\b\end{pmatrix}",
        r"\begin{aligned}x&=a\\&=b\end{aligned}",
    ],
)
def test_a_stands_above_b(glyphs, latex):
    height = {c: y for c, _, y in glyphs(latex)}
    assert height["a"] > height["b"] + 2


@pytest.mark.parametrize("environment", ["aligned", "align", "align*"])
def test_a_relation_stays_beside_its_left_side(glyphs, environment):
    across = {
        c: x for c, x, _ in glyphs(rf"\begin{{{environment}}}a&=b\\c&=d\end{{{environment}}}")
    }
    assert 0 < across["b"] - across["a"] < 25
