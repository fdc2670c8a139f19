"""How a key, and the instruction that goes with it, are written."""

from flint import arb, fmpq

from quizgen.maths import Infinity, MathsError, Precision, Value, as_text, from_decimal
from quizgen.maths.arrays import flatten
from quizgen.maths.numerals import Numeral, exact_numeral, is_printable, rounded
from quizgen.maths.tree import Node, symbols_in
from quizgen.spec import Step
from quizgen.variant.formulas import has_rounded_constants
from quizgen.variant.solution import Solution
from quizgen.variant.windows import Window, is_whole

_ALL_DIGITS = Precision(60, significant=True)


def written(step: Step, windows: list[Window], solution: Solution) -> list[Value]:
    """Each entry, in a form that its own window accepts."""
    if step.tolerance is None:
        return [
            Numeral(w.key) if is_whole(step, w.key) else rounded(w.key, step.precision)
            for w in windows
        ]
    if step.tolerance.amount == 0 and any(type(window.key) is arb for window in windows):
        try:
            forms = flatten(solution.closed_form(step))
        except MathsError:
            forms = [None] * len(windows)
        pairs = zip(windows, forms, strict=True)
        return [form if _is_exact(form) else _within(step, window) for window, form in pairs]
    return [_within(step, window) for window in windows]


def _is_exact(form: Value) -> bool:
    return isinstance(form, Node) and not has_rounded_constants(form)


def _within(step: Step, window: Window) -> Numeral:
    key, precision = window.key, step.precision
    if window.slack == 0 or is_whole(step, key) or isinstance(key, Infinity):
        if is_printable(key):
            return exact_numeral(key, precision)
        return Numeral(key) if isinstance(key, fmpq) else rounded(key, _ALL_DIGITS)
    for more in range(20):
        numeral = rounded(key, precision.finer(more))
        if window.holds(from_decimal(numeral)):
            return numeral
    return rounded(key, _ALL_DIGITS)


def instruction_for(step: Step, kind: str, value: Value) -> str:
    """It comes from the step's settings and not from its value, so it hints at nothing."""
    if kind in ("choice", "yes-no", "manual"):
        return {"choice": "Choose one.", "yes-no": "Answer yes or no.", "manual": ""}[kind]
    if kind == "formula":
        names = " and ".join(sorted(symbols_in(value)))
        rounds = any(map(has_rounded_constants, flatten(value)))
        return f"Give a formula in {names}" + (f", with {step.precision}." if rounds else ".")
    sentences = ["List the members in any order."] if kind == "set" else []
    if step.tolerance and step.tolerance.amount == 0:
        sentences.append("Give the exact value.")
    elif step.tolerance:
        amount = step.tolerance.amount * (100 if step.tolerance.relative else 1)
        sign = "%" if step.tolerance.relative else ""
        sentences.append(f"Be right to within {as_text(amount, step.precision)}{sign}.")
    elif not step.whole:
        sentences.append(f"Give {step.precision}; keep {step.precision.count + 1} while working.")
    elif kind != "set":
        sentences.append("Give a whole number." if kind == "number" else "Give whole numbers.")
    return " ".join(sentences + ["Write plain decimals."] * step.plain)
