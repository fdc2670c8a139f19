"""The expressions, texts and plain values at given routes of one document."""

import re
from typing import Any

from quizgen.maths import MathsError, Value, evaluate
from quizgen.maths.parsing import parse
from quizgen.maths.tree import Call, Const, Node
from quizgen.spec.document import Document, Route
from quizgen.spec.expression import Expression, Names, checked
from quizgen.spec.text import Text, compile_text

_PLAIN_VALUE = re.compile(
    r"[-+]?(inf|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?(/\d+)?)|true|false|True|False"
)


def expression_at(
    document: Document, route: Route, value: Any, names: Names, may_draw: bool = False
) -> Expression:
    place = document.place(*route)
    text = value if isinstance(value, str) else _as_expression(document, route, value)
    try:
        tree = parse(text)
    except MathsError as error:
        document.faults.add(place, f"{error}.")
        tree = Const(0)
    return checked(tree, text.strip(), place, names, document.faults, may_draw)


def _as_expression(document: Document, route: Route, value: Any) -> str:
    """YAML has split a list or record apart. In one, a quoted entry is a word."""
    if isinstance(value, list):
        parts = [_as_expression(document, (*route, at), entry) for at, entry in enumerate(value)]
        return f"[{', '.join(parts)}]"
    if isinstance(value, dict):
        parts = [
            key if entry is None else f"{key}: {_as_expression(document, (*route, key), entry)}"
            for key, entry in value.items()
        ]
        return f"{{{', '.join(parts)}}}"
    if value is not None and document.place(*route).quoted:
        return '"{}"'.format(re.sub('"([^"]*)"', r"“\1”", value).replace('"', "″"))
    return value or ""


def text_at(document: Document, route: Route, source: str, names: Names) -> Text:
    return compile_text(source, document.place(*route), names, document.faults)


def literal_at(document: Document, route: Route, value: Any) -> Value:
    """Plain data: what looks like a number is one, and all else is a word."""
    try:
        return evaluate(_literal(document, route, value), {})
    except MathsError as error:
        document.faults.add(document.place(*route), f"{error}.")
        return 0


def _literal(document: Document, route: Route, value: Any) -> Node:
    if isinstance(value, list):
        entries = [_literal(document, (*route, at), entry) for at, entry in enumerate(value)]
        return Call("list", tuple(entries))
    if isinstance(value, dict):
        pairs = [(Const(key), _literal(document, (*route, key), value[key])) for key in value]
        return Call("record", sum(pairs, ()))
    if value and _PLAIN_VALUE.fullmatch(value) and not document.place(*route).quoted:
        return parse(value)
    return Const((value or "").strip())
