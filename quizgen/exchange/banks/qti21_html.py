"""Prose as the XHTML and MathML 2 that the QTI 2.1 schema allows."""

import re
from collections.abc import Mapping
from functools import lru_cache

from lxml import etree

from quizgen.exchange.packaging import PackagedHtml
from quizgen.render.mathml import mathml

_MATHML = "http://www.w3.org/1998/Math/MathML"
_BLOCK = re.compile(r"<(p|div|h\d|[ou]l|table|pre|blockquote|hr)\b")
_NEEDS_MSTYLE = ("displaystyle", "scriptlevel")


class QtiHtml(PackagedHtml):
    def maths(self, latex: str, display: bool) -> str:
        return _mathml2(latex, display)

    def element(self, tag: str, attributes: Mapping[str, str], inside: str) -> str:
        if tag == "table" and "<tbody>" not in inside:
            inside = inside.replace("thead>", "tbody>")  # QTI's tables must have a body.
        if tag == "p" and _BLOCK.search(inside):
            tag = "div"
        return super().element(tag, attributes if tag == "a" else {}, inside)


@lru_cache(maxsize=4096)
def _mathml2(latex: str, display: bool) -> str:
    root = etree.fromstring(mathml(latex, display))
    for node in list(root.iter()):
        if node.tag == "mtext":
            etree.strip_tags(node, "*")
        for length in ("width", "height", "depth"):
            if node.get(length) == "0":
                node.set(length, "0em")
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
