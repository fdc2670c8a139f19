"""Prose as HTML, with its maths typeset or left as TeX for the reader's MathJax."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape

from quizgen.render.linebreaks import pieces
from quizgen.render.mathml import mathml
from quizgen.render.prose import Image


class Html:
    """Well-formed XHTML that stands alone: MathML, and images inside the page."""

    def text(self, text: str) -> str:
        return escape(text, quote=False)

    def maths(self, latex: str, display: bool) -> str:
        return mathml(latex, display)

    def image(self, image: Image) -> str:
        return f'<img src="{escape(self.address(image))}" alt="{escape(image.description)}"/>'

    def address(self, image: Image) -> str:
        """Where an `<img>` finds its data. A format that ships files overrides this."""
        return f"data:{image.media_type};base64,{b64encode(image.data).decode()}"

    def element(self, tag: str, attributes: Mapping[str, str], inside: str) -> str:
        if tag in ("br", "hr"):
            return f"<{tag}/>"
        shown = "".join(f' {k}="{escape(v)}"' for k, v in attributes.items() if k != "columns")
        return f"<{tag}{shown}>{inside}</{tag}>"


class PageHtml(Html):
    """For quizgen's own pages, whose styles let a long formula wrap."""

    def maths(self, latex: str, display: bool) -> str:
        runs = "".join([mathml(piece, display) for piece in pieces(latex)])
        return f'<span class="display">{runs}</span>' if display else runs

    def element(self, tag: str, attributes: Mapping[str, str], inside: str) -> str:
        # A wide table scrolls on a phone, so the keyboard must reach it.
        return super().element(tag, {"tabindex": "0"} if tag == "table" else attributes, inside)


class TexHtml(Html):
    r"""The same, with maths between \( \) or \[ \], as an LMS and Anki expect."""

    def maths(self, latex: str, display: bool) -> str:
        mathml(latex, display)  # Bad LaTeX stops here, not in front of a student.
        return (r"\[{}\]" if display else r"\({}\)").format(self.text(latex))


HTML = Html()
PAGE_HTML = PageHtml()
TEX_HTML = TexHtml()
