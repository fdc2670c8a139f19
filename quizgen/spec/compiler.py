"""A spec's text to a problem, with every fault reported at once."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias
from urllib.parse import unquote

from quizgen.errors import QuizgenError
from quizgen.maths import Precision
from quizgen.maths.analysis import is_whole, suggest
from quizgen.maths.arrays import flatten
from quizgen.maths.numbers import NUMBER_TYPES, to_float
from quizgen.maths.parsing import is_name
from quizgen.maths.tree import Domain, Symbol
from quizgen.spec.document import Document, Route
from quizgen.spec.expression import Expression, Names
from quizgen.spec.faults import listed
from quizgen.spec.models import ProblemModel, SharedModel
from quizgen.spec.problem import Card, Claim, Example, Problem, Requirement, Step
from quizgen.spec.reading import expression_at, literal_at, text_at
from quizgen.spec.source import Source, decode
from quizgen.spec.steps import MistakeEntry, Surroundings, compile_step, needs_of
from quizgen.spec.text import Text

MAX_NAMES = 200
MAX_FILES = 20

# Gives the bytes of an included file or an image, or raises QuizgenError.
Fetch: TypeAlias = Callable[[str], bytes]

_DOMAINS = {
    "real": Domain(),
    "positive": Domain(low=0),
    "negative": Domain(high=0),
    "integer": Domain(whole=True),
    "natural": Domain(low=0, whole=True),
}
_SECTIONS = ("data", "symbols", "given", "steps")
_IMAGE = re.compile(r"!\[[^\]\n]*\]\(\s*(?:<([^>\n]+)>|([^\s)]+))")


def compile_problem(source: Source, fetch: Fetch | None = None) -> Problem:
    """Without `fetch`, other files come from the source alone."""
    return _Compiler(source, fetch).problem()


class _Compiler:
    def __init__(self, source: Source, fetch: Fetch | None) -> None:
        self.source = source
        self.fetch = fetch
        self.files = dict(source.files)
        self.document = Document(source.text, source.path)
        self.faults = self.document.faults
        self.model = self.document.salvage(ProblemModel)
        self.defined: list[str] = []
        self.symbolic = frozenset(self.model.symbols)
        self.whole: frozenset[str] = frozenset()

    def problem(self) -> Problem:
        model, document = self.model, self.document
        self._check_names()
        self._attach_images()
        shared = [
            found for at, name in enumerate(model.include) if (found := self._shared(at, name))
        ]
        data = {
            name: literal_at(document, ("data", name), value) for name, value in model.data.items()
        }
        self.whole = frozenset(n for n in data if all(type(x) is int for x in flatten(data[n])))
        symbols = {
            name: Symbol(name, self._domain(name, kind)) for name, kind in model.symbols.items()
        }
        self.defined += [*data, *symbols]
        givens = {name: self._given(name, value) for name, value in model.given.items()}
        steps = self._steps(shared)
        parts = tuple(step for step in steps.values() if step.ask)
        if not parts:
            self.faults.add(
                document.key_place("steps"), "no step has an `ask`. Give one a question."
            )
        problem = Problem(
            title=model.title.strip(),
            summary=model.summary.strip(),
            tags=tuple(model.tags),
            symbols=symbols,
            data=data,
            givens=givens,
            requirements=self._requirements(steps),
            statement=text_at(document, ("statement",), model.statement, self._sheet_names()),
            forecast=self._text(("forecast",), model.forecast, self._sheet_names()),
            refresher=self._refresher([(document, model), *shared]),
            steps=tuple(steps.values()),
            steps_by_name=steps,
            parts=parts,
            working_precision=_working_precision(parts),
            verify=self._claims(),
            examples=self._examples(),
            cards=self._cards(),
            source=replace(self.source, files=self.files),
        )
        self.faults.raise_any()
        return problem

    def _check_names(self) -> None:
        sections: dict[str, str] = {}
        for section in _SECTIONS:
            for name in getattr(self.model, section):
                place = self.document.key_place(section, name)
                if not is_name(name):
                    rule = "Use letters, digits and _, and no keyword such as `in` or `if`."
                    self.faults.add(place, f"`{name}` can't be a name. {rule}")
                elif sections.setdefault(name, section) != section:
                    self.faults.add(
                        place, f"`{name}` is already in `{sections[name]}`. Rename one."
                    )
                if len(sections) > MAX_NAMES:
                    raise place.error(f"a spec may define at most {MAX_NAMES} names. Split it.")

    def _file(self, name: str, route: Route) -> bytes | None:
        try:
            if name not in self.files:
                if self.fetch is None:
                    raise QuizgenError(f"`{name}` was not stored with this problem.")
                if len(self.files) >= MAX_FILES:
                    raise QuizgenError(f"a spec may use at most {MAX_FILES} other files.")
                self.files[name] = self.fetch(name)
        except QuizgenError as error:
            self.faults.add(self.document.place(*route).at(name), str(error))
        return self.files.get(name)

    def _attach_images(self) -> None:
        waiting: list[tuple[Route, Any]] = [((), self.document.data)]
        for route, value in waiting:
            if isinstance(value, dict | list):
                entries = value.items() if isinstance(value, dict) else enumerate(value)
                waiting += [((*route, key), entry) for key, entry in entries]
            elif value:
                for match in _IMAGE.finditer(value):
                    self._file(unquote(match[1] or match[2]), route)

    def _shared(self, at: int, name: str) -> tuple[Document, SharedModel] | None:
        name = name if name.endswith((".yaml", ".yml")) else f"{name}.yaml"
        if (data := self._file(name, ("include", at))) is None:
            return None
        document = Document(decode(data, name), name, self.faults)
        return document, document.salvage(SharedModel)

    def _domain(self, name: str, kind: Any) -> Domain:
        if isinstance(kind, str) and kind.lower() in _DOMAINS:
            return _DOMAINS[kind.lower()]
        ends = literal_at(self.document, ("symbols", name), kind) if isinstance(kind, list) else []
        if (
            isinstance(ends, list)
            and len(ends) == 2
            and all(isinstance(x, NUMBER_TYPES) for x in ends)
        ):
            low, high = map(to_float, ends)
            if low < high:
                return Domain(*(end if abs(end) < 1e300 else None for end in (low, high)))
        cure = suggest(str(kind), _DOMAINS)
        message = f"a symbol is {listed(_DOMAINS)}, or a range such as [0, 1].{cure}"
        self.faults.add(self.document.place("symbols", name), message)
        return Domain()

    def _names_so_far(self) -> Names:
        later = [*self.model.given, *self.model.steps]
        barred = {name: f"`{name}` has no value yet. Define it above this line." for name in later}
        return Names(frozenset(self.defined), self.symbolic, barred)

    def _solution_names(self) -> Names:
        steps = [name for name, step in self.model.steps.items() if not step.manual]
        usable = frozenset([*self.defined, *steps])
        return Names(usable, self.symbolic.union(steps if self.symbolic else ()), {})

    def _sheet_names(self) -> Names:
        barred = {
            name: f"`{name}` is asked for, so this would give its answer away. Use the givens."
            for name, step in self.model.steps.items()
            if step.ask
        }
        solution = self._solution_names()
        return Names(solution.usable.difference(barred), solution.symbolic, barred)

    def _define(self, name: str, expression: Expression) -> None:
        self.defined.append(name)
        if not expression.names.isdisjoint(self.symbolic):
            self.symbolic |= {name}
        if is_whole(expression.tree, self.whole):
            self.whole |= {name}

    def _given(self, name: str, value: Any) -> Expression:
        names = self._names_so_far()
        expression = expression_at(self.document, ("given", name), value, names, may_draw=True)
        self._define(name, expression)
        return expression

    def _steps(self, shared: list[tuple[Document, SharedModel]]) -> dict[str, Step]:
        mistakes: dict[str, MistakeEntry] = {
            name: (document, ("mistakes", name), mistake)
            for document, model in shared
            for name, mistake in model.mistakes.items()
        }
        steps: dict[str, Step] = {}
        sheet, solution = self._sheet_names(), self._solution_names()
        for name, model in self.model.steps.items():
            before = self._names_so_far()
            around = Surroundings(
                self.document, self.model, mistakes, steps, self.whole, before, sheet, solution
            )
            step = steps[name] = compile_step(name, model, around)
            if step.expression:
                self._define(name, step.expression)
            elif not model.manual:
                self.defined.append(name)
        return steps

    def _requirements(self, steps: dict[str, Step]) -> tuple[Requirement, ...]:
        expressions = [
            expression_at(self.document, ("require", at), value, self._names_so_far())
            for at, value in enumerate(self.model.require)
        ]
        requirements = [Requirement(each, needs_of(each, steps)) for each in expressions]
        # Conditions on the givens alone go first: they may be what keeps a step defined.
        return tuple(sorted(requirements, key=lambda requirement: bool(requirement.needs)))

    def _text(self, route: Route, source: str | None, names: Names) -> Text | None:
        return text_at(self.document, route, source, names) if source else None

    def _refresher(self, holders: list[tuple[Document, Any]]) -> Text | None:
        for document, model in holders:
            if model.refresher:
                return text_at(document, ("refresher",), model.refresher, self._sheet_names())
        return None

    def _claims(self) -> tuple[Claim, ...]:
        names = self._names_so_far()
        return tuple(
            Claim(
                expression_at(self.document, ("verify", at, "claim"), claim.claim, names),
                self._text(("verify", at, "says"), claim.says, names),
            )
            for at, claim in enumerate(self.model.verify)
        )

    def _examples(self) -> tuple[Example, ...]:
        examples = []
        for at, example in enumerate(self.model.examples):
            for key, known in (("given", self.model.given), ("expect", self.defined)):
                for name in getattr(example, key).keys() - known:
                    place = self.document.key_place("examples", at, key, name)
                    kind = "a given" if key == "given" else "a step"
                    self.faults.add(place, f"`{name}` is not {kind}.{suggest(name, known)}")
            given = {
                name: literal_at(self.document, ("examples", at, "given", name), value)
                for name, value in example.given.items()
            }
            places = {n: self.document.place("examples", at, "expect", n) for n in example.expect}
            place = self.document.place("examples", at)
            examples.append(Example(place, given, example.expect, places))
        return tuple(examples)

    def _cards(self) -> tuple[Card, ...]:
        cards: dict[str, Card] = {}
        for at, card in enumerate(self.model.cards):
            front, back = (
                text_at(self.document, ("cards", at, key), getattr(card, key), self._names_so_far())
                for key in ("front", "back")
            )
            if (id := card.id or str(at + 1)) in cards:
                self.faults.add(self.document.place("cards", at, "id"), "another card has this id.")
            cards[id] = Card(id, front, back)
        return tuple(cards.values())


def _working_precision(parts: tuple[Step, ...]) -> Precision:
    asked = [part.precision for part in parts if not (part.whole or part.choices)] or [Precision()]
    significant = all(precision.significant for precision in asked)
    return Precision(max(precision.count for precision in asked) + 1, significant)
