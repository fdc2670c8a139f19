"""An author's text: Markdown and LaTeX, with Jinja for the student's values."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import jinja2
from jinja2 import nodes

from quizgen.maths import MathsError, Precision, Value, as_text
from quizgen.maths.evaluation import Scope, truth, turns
from quizgen.maths.growth import bounded
from quizgen.spec.expression import Expression, Names, checked
from quizgen.spec.faults import Faults, Place
from quizgen.spec.jinja_tree import tree_of

SLOT = "\ue000"
MAX_PIECES = 20_000
MAX_FILLED = 200_000

# LaTeX has uses for {#, so Jinja's comments need a space: {# like this #}.
_JINJA = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, comment_start_string="{# ")
_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_QUOTED_OR_POWER = re.compile(r""""[^"]*"|'[^']*'|\^""")
_BRACES = "If the braces are LaTeX's, put a space between them: { {."

_Emit: TypeAlias = Callable[[Scope, list[str], list[Value]], None]


class Filled(NamedTuple):
    """A text for one variant. Values stay apart, so that one skeleton serves most draws."""

    skeleton: str
    slots: tuple[Value, ...]
    precision: Precision

    @property
    def plain(self) -> str:
        if not self.slots:
            return self.skeleton
        values = iter(self.slots)
        return re.sub(SLOT, lambda _: as_text(next(values), self.precision), self.skeleton)


@dataclass(frozen=True, slots=True)
class Text:
    source: str
    place: Place
    expressions: tuple[Expression, ...]  # every one in it
    outputs: tuple[Expression, ...]  # those that it prints
    emit: _Emit

    @property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(expression.names for expression in self.expressions))

    def fill(self, scope: Scope, precision: Precision) -> Filled:
        pieces: list[str] = []
        slots: list[Value] = []
        try:
            self.emit(dict(scope), pieces, slots)  # A copy, for `set` to write in.
        except MathsError as error:
            raise self.place.error(f"in this text, {error}.") from error
        if sum(map(len, pieces)) > MAX_FILLED:
            raise self.place.error(f"a text may come to at most {MAX_FILLED:,} characters.")
        return Filled("".join(pieces).strip(), tuple(slots), precision)


def compile_text(source: str, place: Place, names: Names, faults: Faults) -> Text:
    compiler = _Compiler(place, names, faults)
    try:
        emit = compiler.block(_JINJA.parse(_respelled(source)).body)
    except jinja2.TemplateSyntaxError as error:
        message = f"Jinja can't read this: {(error.message or '').rstrip('.')}. {_BRACES}"
        faults.add(place.line_of_value(error.lineno), message)
        emit = compiler.block([])
    except (RecursionError, ValueError):
        faults.add(place, "this text's Jinja is too deeply nested, or has too long a number.")
        emit = compiler.block([])
    return Text(source, place, tuple(compiler.expressions), tuple(compiler.outputs), emit)


def _respelled(source: str) -> str:
    """Lets `e^{{{ z }}}` and `{{ a^2 }}` mean what they look like, and keeps LaTeX in quotes."""

    def inside(match: re.Match[str]) -> str:
        return "**" if match[0] == "^" else match[0].replace("\\", "\\\\")

    spaced = re.sub(r"\{(?=\{\{(?!\{)|\{%)", "{ ", source.replace(SLOT, ""))
    spaced = re.sub(r"\{(?=\{+ \{\{)", "{ ", spaced)
    return _TAG.sub(lambda tag: _QUOTED_OR_POWER.sub(inside, tag[0]), spaced)


class _Compiler:
    def __init__(self, place: Place, names: Names, faults: Faults) -> None:
        self.place = place
        self.names = names
        self.faults = faults
        self.expressions: list[Expression] = []
        self.outputs: list[Expression] = []

    def block(self, body: Iterable[nodes.Node]) -> _Emit:
        parts = [child for node in body for child in getattr(node, "nodes", [node])]
        emitters = [self._part(part) for part in parts]

        def emit(scope: Scope, pieces: list[str], slots: list[Value]) -> None:
            for emitter in emitters:
                emitter(scope, pieces, slots)

        return emit

    def _expression(self, node: nodes.Node) -> Expression:
        place = self.place.line_of_value(node.lineno)
        try:
            tree = tree_of(node)
        except MathsError as error:
            self.faults.add(place, f"{error}.")
            tree = tree_of(None)
        self.expressions.append(checked(tree, "", place, self.names, self.faults))
        return self.expressions[-1]

    def _part(self, node: nodes.Node) -> _Emit:
        if isinstance(node, nodes.TemplateData):
            data = node.data
            return lambda scope, pieces, slots: pieces.append(data)
        if isinstance(node, nodes.Expr):
            return self._output(node)
        if isinstance(node, nodes.If):
            return self._condition(node)
        if isinstance(node, nodes.For) and not node.recursive:
            return self._loop(node)
        if isinstance(node, nodes.Assign) and isinstance(node.target, nodes.Name):
            value, name = self._expression(node.node), node.target.name
            self.names = self.names.adding([name])
            return lambda scope, pieces, slots: scope.update({name: bounded(value.run(scope))})
        place = self.place.line_of_value(node.lineno)
        self.faults.add(place, "of Jinja's tags, a spec may use only `if`, `for`, `set` and `raw`.")
        return self.block([])

    def _output(self, node: nodes.Expr) -> _Emit:
        self.outputs.append(expression := self._expression(node))

        def emit(scope: Scope, pieces: list[str], slots: list[Value]) -> None:
            value = expression.run(scope)
            if type(value) is str:
                pieces.append(value.replace(SLOT, ""))
            else:
                pieces.append(SLOT)
                slots.append(value)

        return emit

    def _condition(self, node: nodes.If) -> _Emit:
        cases = [(self._expression(n.test), self.block(n.body)) for n in (node, *node.elif_)]
        otherwise = self.block(node.else_)

        def emit(scope: Scope, pieces: list[str], slots: list[Value]) -> None:
            chosen = next((body for test, body in cases if truth(test.run(scope))), otherwise)
            chosen(scope, pieces, slots)

        return emit

    def _loop(self, node: nodes.For) -> _Emit:
        over, outer = self._expression(node.iter), self.names
        targets = tuple(
            target.name
            for target in [node.target, *node.target.find_all(nodes.Name)]
            if isinstance(target, nodes.Name)
        )
        self.names = outer.adding([*targets, "loop"])
        test = node.test and self._expression(node.test)
        body = self.block(node.body)
        self.names = outer
        otherwise = self.block(node.else_)

        def emit(scope: Scope, pieces: list[str], slots: list[Value]) -> None:
            items = over.run(scope)
            if test:
                scopes = zip(turns(targets, items, scope), items, strict=True)
                items = [item for inner, item in scopes if truth(test.run(inner))]
            for index, inner in enumerate(turns(targets, items, scope), 1):
                if len(pieces) > MAX_PIECES:
                    raise MathsError(f"loops may write at most {MAX_PIECES:,} pieces")
                inner["loop"] = _loop_record(index, len(items))
                body(inner, pieces, slots)
            if not items:
                otherwise(scope, pieces, slots)

        return emit


def _loop_record(index: int, length: int) -> dict[str, Value]:
    return {
        "index": index,
        "index0": index - 1,
        "first": index == 1,
        "last": index == length,
        "length": length,
    }
