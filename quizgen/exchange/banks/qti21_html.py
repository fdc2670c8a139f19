"""Prose as the XHTML and MathML 2 that the QTI 2.1 schema allows."""

from collections.abc import Mapping
from functools import lru_cache

from lxml import etree

from quizgen.exchange.packaging import ImageFiles
from quizgen.render.mathml import mathml
from quizgen.render.prose import Image
from quizgen.render.targets import Html

_MATHML = "http://www.w3.org/1998/Math/MathML"
_NEEDS_MSTYLE = ("displaystyle", "scriptlevel")


class QtiHtml(Html):
    def __init__(self) -> None:
        self.images = ImageFiles()

    def address(self, image: Image) -> str:
        return f"images/{self.images.add(image)}"

    def maths(self, latex: str, display: bool) -> str:
        return _mathml2(latex, display)

    def element(self, tag: str, attributes: Mapping[str, str], inside: str) -> str:
        if tag == "table" and "<tbody>" not in inside:
            inside = inside.replace("thead>", "tbody>")  # QTI's tables must have a body.
        return super().element(tag, attributes if tag == "a" else {}, inside)


@lru_cache(maxsize=4096)
def _mathml2(latex: str, display: bool) -> str:
    root = etree.fromstring(mathml(latex, display))
    for node in list(root.iter()):
        if node.tag == "mtext":
            etree.strip_tags(node, "*")
        if "text-align" in (style := node.get("style", "")):
            node.set("columnalign", style.partition("text-align:")[2].partition(";")[0].strip())
        if sizes := {
            name: str(node.attrib.pop(name)) for name in _NEEDS_MSTYLE if name in node.attrib
        }:
            _wrap(node, etree.Element("mstyle", sizes))
    root.set("xmlns", _MATHML)
    return etree.tostring(root, encoding="unicode")


def _wrap(node: etree._Element, wrapper: etree._Element) -> None:
    node.addprevious(wrapper)
    wrapper.append(node)
