"""Compile one step of a spec."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from quizgen.maths import Precision, from_decimal
from quizgen.maths.analysis import is_whole, suggest
from quizgen.maths.notation import name_latex
from quizgen.spec.document import Document, Route
from quizgen.spec.expression import Expression, Names
from quizgen.spec.models import MarkingModel, MistakeModel, StepModel
from quizgen.spec.problem import Chart, Mistake, Step, Tolerance
from quizgen.spec.reading import expression_at, text_at
from quizgen.spec.text import Text

MAX_MISTAKES = 30
_TOLERANCE = re.compile(r"±?\s*((?:\d{1,20}\.?\d{0,40}|\.\d{1,40})(?:[eE][-+]?\d{1,3})?)\s*(%?)")

# A mistake as one file has it. A step's own comes before a shared one of the same name.
MistakeEntry = tuple[Document, Route, MistakeModel]


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What the rest of the spec offers a step."""

    document: Document
    defaults: MarkingModel
    shared_mistakes: Mapping[str, MistakeEntry]
    earlier: Mapping[str, Step]
    whole_names: frozenset[str]
    before: Names  # for its value
    sheet: Names  # for what students see before they answer
    solution: Names


def needs_of(expression: Expression | None, steps: Mapping[str, Step]) -> tuple[str, ...]:
    direct = [steps[name] for name in expression.names if name in steps] if expression else []
    needed = {name for step in direct for name in (step.name, *step.needs)}
    return tuple(name for name in steps if name in needed)


def _inputs_of(expression: Expression | None, steps: Mapping[str, Step]) -> tuple[str, ...]:
    direct = [steps[name] for name in expression.names if name in steps] if expression else []
    inputs = {name for step in direct for name in ([step.name] if step.ask else step.inputs)}
    return tuple(name for name in steps if name in inputs)


def compile_step(name: str, model: StepModel, around: Surroundings) -> Step:
    document, route = around.document, ("steps", name)

    def text(key: str, names: Names) -> Text | None:
        source = getattr(model, key)
        return text_at(document, (*route, key), source, names) if source else None

    def setting(key: str) -> Any:
        own = getattr(model, key)
        return getattr(around.defaults, key) if own is None else own

    _check_keys(model, document, route)
    expression = None
    if model.value is not None:
        expression = expression_at(document, (*route, "value"), model.value, around.before)
    precision, tolerance = _accuracy(model, document, route) or (
        _accuracy(around.defaults, document, ()) or (Precision(), None)
    )
    # Significant digits that the step itself asks for let a long whole number be rounded.
    whole = bool(expression and is_whole(expression.tree, around.whole_names) and not model.digits)
    return Step(
        name=name,
        place=document.key_place(*route),
        label=(model.label or name_latex(name)).strip("$"),
        expression=expression,
        needs=needs_of(expression, around.earlier),
        inputs=_inputs_of(expression, around.earlier),
        whole=whole,
        ask=text("ask", around.sheet),
        why=text("why", around.solution),
        working=text("working", around.solution),
        chart=_chart(name, model, around),
        points=model.points,
        precision=precision,
        tolerance=tolerance,
        carried=1.0 if setting("carried") is None else setting("carried"),
        plain=setting("form") == "decimal",
        unit=model.unit,
        choices=_choices(model.choices, (*route, "choices"), around),
        mistakes=tuple(_mistakes(name, model, around)),
    )


def _check_keys(model: StepModel, document: Document, route: Route) -> None:
    def fault(message: str, *key: str) -> None:
        document.faults.add(document.key_place(*route, *key), message)

    if model.manual and (model.value is not None or not model.ask):
        fault("a step marked by hand has an `ask` and no `value`.", "manual")
    elif model.value is None and not model.manual:
        fault("this step has no `value`. Add one, or `manual: true` to mark it by hand.")
    for key in ("mistakes", "choices"):
        if getattr(model, key) and (not model.ask or model.manual):
            fault(f"only a step with an `ask` and a `value` can have `{key}`.", key)
    if len(model.mistakes) > MAX_MISTAKES:
        fault(f"a step may have at most {MAX_MISTAKES} mistakes.", "mistakes")


def _accuracy(
    model: MarkingModel, document: Document, route: Route
) -> tuple[Precision, Tolerance | None] | None:
    if model.decimals is not None and model.digits is not None:
        document.faults.add(
            document.key_place(*route, "digits"), "give `decimals` or `digits`, not both."
        )
    if model.decimals is None and model.digits is None and model.tolerance is None:
        return None
    precision = Precision(model.digits, True) if model.digits else Precision()
    if model.decimals is not None:
        precision = Precision(model.decimals)
    if model.tolerance is None:
        return precision, None
    if match := _TOLERANCE.fullmatch(model.tolerance.strip()):
        amount = from_decimal(match[1]) * from_decimal("0.01" if match[2] else "1.0")
        return precision, Tolerance(amount, relative=bool(match[2]))
    document.faults.add(document.place(*route, "tolerance"), "write a tolerance as 0.01, 1% or 0.")
    return None


def _choices(
    choices: Any, route: Route, around: Surroundings
) -> tuple[Text, ...] | Expression | None:
    document = around.document
    if choices is None:
        return None
    if isinstance(choices, str):
        return expression_at(document, route, choices, around.sheet)
    if not isinstance(choices, list) or not all(isinstance(choice, str) for choice in choices):
        message = "`choices` is a list of texts. Put any that holds `: `, { or [ in single quotes."
        document.faults.add(document.place(*route), message)
        return None
    return tuple(
        text_at(document, (*route, at), choice, around.sheet) for at, choice in enumerate(choices)
    )


def _chart(name: str, model: StepModel, around: Surroundings) -> Chart | None:
    if (chart := model.chart) is None:
        return None
    document, route = around.document, ("steps", name, "chart")

    def expression(key: str, value: Any) -> Expression:
        return expression_at(document, (*route, key), value, around.solution)

    return Chart(
        kind=chart.kind,
        of=expression("of", chart.of or name),
        labels=chart.labels and expression("labels", chart.labels),
        range=chart.range and expression("range", chart.range),
        title=text_at(
            document, (*route, "title"), chart.title or f"A chart of {name}", around.solution
        ),
        x_label=chart.x_label,
        y_label=chart.y_label,
    )


def _mistakes(step: str, model: StepModel, around: Surroundings) -> list[Mistake]:
    mistakes = []
    # A mistake may start from the step's right value, as in `J / 2`.
    names = around.before.adding([step])
    for name, own in model.mistakes.items():
        route = ("steps", step, "mistakes", name)
        entries = [(around.document, route, own)]
        entries += [around.shared_mistakes[name]] if name in around.shared_mistakes else []
        value, when, feedback, credit = (
            _first(entries, key) for key in ("value", "when", "feedback", "credit")
        )
        if value is None:
            cure = (
                suggest(name, around.shared_mistakes) or " Add one, or include a file that has it."
            )
            place = around.document.key_place(*route)
            around.document.faults.add(place, f"the mistake `{name}` has no `value`.{cure}")
            continue
        feedback = feedback or (around.document, route, f"This matches a known mistake: {name}.")
        mistakes.append(
            Mistake(
                name=name,
                expression=expression_at(*value, names),
                when=expression_at(*when, names) if when else None,
                feedback=text_at(*feedback, around.solution),
                credit=credit[2] if credit else 0.0,
            )
        )
    return mistakes


def _first(entries: list[MistakeEntry], key: str) -> tuple[Document, Route, Any] | None:
    for document, route, model in entries:
        if getattr(model, key) is not None:
            return document, (*route, key), getattr(model, key)
    return None
