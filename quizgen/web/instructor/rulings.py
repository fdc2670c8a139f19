"""The instructor's decisions, from the forms that carry them."""

from collections.abc import Callable
from dataclasses import replace

from quizgen.course import decisions, drafts
from quizgen.course.counting import counted_work
from quizgen.course.decisions import Signature, find_part, find_record
from quizgen.course.store import Store
from quizgen.errors import QuizgenError
from quizgen.web.fields import Form


def _accept(store: Store, form: Form, signature: Signature) -> None:
    _refuse_if_changed(store, form)
    part = find_part(store.assignment(), form["part"])
    signature = replace(signature, why=signature.why.strip() or "Accepted as right.")
    decisions.override(store, form["student"], part.label, part.points, signature)


def _override(store: Store, form: Form, signature: Signature) -> None:
    _refuse_if_changed(store, form)
    points = decisions.read_points(form["points"])
    decisions.override(store, form["student"], form["part"], points, signature)


def _refuse_if_changed(store: Store, form: Form) -> None:
    """The student may have handed in again while the review list was open."""
    record, label = store.record(form["student"]), form["part"]
    shown = next((r for r in record.receipts if r.number == _number(form)), None)
    counted = counted_work(store.assignment().terms, record)
    if shown and counted and shown.submission.answers.get(label) != counted.text(label):
        raise QuizgenError(f"{record.student} has changed {label} since. Reload the review list.")


def _forgive(store: Store, form: Form, signature: Signature) -> None:
    """Extend the student's due time to when they handed in."""
    number, terms = _number(form), store.assignment().terms
    for receipt in store.receipts(form["student"]):
        if receipt.number == number and (time := receipt.submission.time):
            due = terms.local(time).replace(second=0, microsecond=0)
            decisions.extend(store, form["student"], due, signature)


def _choose(store: Store, form: Form, signature: Signature) -> None:
    decisions.choose(store, form["student"], _number(form), signature)


def _keep(store: Store, form: Form, signature: Signature) -> None:
    record = store.record(form["student"])
    if counted := counted_work(store.assignment().terms, record):
        decisions.choose(store, record.student.id, counted.receipt.number, signature)


def _match(store: Store, form: Form, signature: Signature) -> None:
    student = find_record(store, form["student"]).student
    decisions.match(store, _number(form), student.id, signature)


def _ignore(store: Store, form: Form, signature: Signature) -> None:
    decisions.ignore(store, [_number(form)], signature)


def _collect(store: Store, form: Form, signature: Signature) -> None:
    drafts.collect(store, signature.when, store.record(form["student"]).student.id)


def _number(form: Form) -> int:
    return form.get("submission", 0, type=int)


RULINGS: dict[str, Callable[[Store, Form, Signature], None]] = {
    "accept": _accept,
    "override": _override,
    "forgive": _forgive,
    "choose": _choose,
    "keep": _keep,
    "match": _match,
    "ignore": _ignore,
    "collect": _collect,
}
