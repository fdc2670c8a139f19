"""Judge an answer that has missed its key."""

from collections.abc import Iterable, Sequence

from quizgen.marking.mark import Mark, unreadable
from quizgen.marking.reading import Reading
from quizgen.marking.routes import Answered, Route
from quizgen.marking.slips import SLIPS, TRANSPOSED, explains, wrong_total
from quizgen.maths.arrays import Shape, describe_shape
from quizgen.variant import Key, Target

COARSE_CREDIT = 0.5
_MOST_NAMED = 4


def judge(
    key: Key, reading: Reading, own: Route, others: Iterable[Route]
) -> tuple[Mark, Answered | None]:
    """The mark, and what later steps may carry on from. `own` is the key's route."""
    routes = [own]
    for route in others:
        if fits(reading, route.target):
            return _followed(key, reading, route), Answered(reading, route.target, route.astray)
        routes.append(route)
    for other in reading.others:
        if any(fits(other, route.target) for route in routes):
            reason = f"This can be read as {reading.read_as} or as {other.read_as}. Add brackets or * to say which."
            return unreadable(reason, reading.read_as), None
    if reading.shape != key.shape and key.kind != "set":
        return _listed(key, reading, routes, 0.0) or (_misshapen(key, reading, routes), None)
    best, hits = _nearest(key, reading, routes)
    share = _credit(key, best, sum(hits) / len(hits))
    return (
        _listed(key, reading, routes, share)
        or _slipped(reading, routes, share)
        or _by_entry(key, reading, routes, best, hits)
    )


def fits(reading: Reading, target: Target) -> bool:
    return reading.shape == target.shape and target.accepts(reading.entries)


def wrong_shape(shape: Shape, wanted: Shape) -> str:
    return f"This is {describe_shape(shape)}, and the question asks for {describe_shape(wanted)}."


def _credit(key: Key, route: Route, share: float) -> float:
    return share * key.step.carried if route.astray else share


def _short_of_full(credit: float, mistake: str | None, reading: Reading, feedback: str) -> Mark:
    return Mark("partial" if credit else "incorrect", credit, mistake, reading.read_as, feedback)


def _followed(key: Key, reading: Reading, route: Route) -> Mark:
    if not route.astray:
        return Mark("correct", 1.0, None, reading.read_as, "Right, from your own rounded answers.")
    feedback = "The method is right: this follows from your earlier answer, which was wrong."
    return Mark("carried", key.step.carried, None, reading.read_as, feedback)


def _misshapen(key: Key, reading: Reading, routes: list[Route]) -> Mark:
    reason = wrong_shape(reading.shape, key.shape)
    if any(explains(TRANSPOSED, reading, route.target) for route in routes):
        return unreadable(f"{reason} {TRANSPOSED.feedback}", reading.read_as, TRANSPOSED.name)
    return unreadable(reason, reading.read_as)


def _hits(key: Key, reading: Reading, target: Target) -> list[bool]:
    entries, cells = reading.entries, target.cells
    if key.kind == "set":
        # A stray member costs as much as a missing one, so listing everything doesn't pay.
        found = [any(map(cell.holds, entries)) for cell in cells]
        return found + [False] * max(len(entries) - sum(found), not found)
    if len(cells) == 1 or reading.shape != target.shape:
        return [False] * len(entries)
    return [cell.holds(entry) for cell, entry in zip(cells, entries, strict=True)]


def _nearest(key: Key, reading: Reading, routes: list[Route]) -> tuple[Route, list[bool]]:
    best, hits = routes[0], _hits(key, reading, routes[0].target)
    for route in routes[1:]:
        if _credit(key, route, sum(more := _hits(key, reading, route.target))) > _credit(
            key, best, sum(hits)
        ):
            best, hits = route, more
    return best, hits


def _listed(
    key: Key, reading: Reading, routes: list[Route], share: float
) -> tuple[Mark, Answered | None] | None:
    for route in routes:
        if found := [pair for pair in route.mistakes if fits(reading, pair[1])]:
            credit = _credit(key, route, max(mistake.credit for mistake, _ in found))
            names = ", ".join(mistake.name for mistake, _ in found)
            feedback = " Or: ".join(
                key.solution.fill(mistake.feedback).plain for mistake, _ in found
            )
            usable = reading.shape == key.shape or key.kind == "set"
            answered = Answered(reading, found[0][1], True) if usable else None
            return _short_of_full(max(credit, share), names, reading, feedback), answered
    return None


def _slipped(reading: Reading, routes: list[Route], share: float) -> tuple[Mark, Answered] | None:
    for route in routes:
        for slip in SLIPS if route.key.kind not in ("choice", "yes-no", "set") else ():
            if explains(slip, reading, route.target):
                mark = _short_of_full(share, slip.name, reading, slip.feedback)
                return mark, Answered(reading, route.target, route.astray)
    return None


def _has_two_digits(numeral: str) -> bool:
    return sum(map(str.isdigit, numeral.lower().partition("e")[0].lstrip("+-0.,"))) >= 2


def _coarse_hits(key: Key, reading: Reading, route: Route) -> list[bool]:
    step = key.step
    rounds = step.precision.count > step.precision.significant and not (
        step.tolerance or step.whole
    )
    if (
        not rounds
        or key.kind not in ("number", "vector", "matrix")
        or route.target.shape != key.shape
    ):
        return []
    return [
        cell.holds(entry) and _has_two_digits(numeral)
        for cell, entry, numeral in zip(
            route.coarse.cells, reading.entries, reading.numerals, strict=True
        )
    ]


def _by_entry(
    key: Key, reading: Reading, routes: list[Route], best: Route, hits: list[bool]
) -> tuple[Mark, Answered]:
    scores = [float(hit) for hit in hits]
    for route in routes:
        if any(coarse := _coarse_hits(key, reading, route)):
            pairs = zip(_hits(key, reading, route.target), coarse, strict=True)
            more = [1.0 if hit else COARSE_CREDIT * near for hit, near in pairs]
            if _credit(key, route, sum(more)) > _credit(key, best, sum(scores)):
                best, scores = route, more
    credit, mistake = _credit(key, best, sum(scores) / len(scores)), None
    if all(scores):
        feedback = f"Close, but one digit too coarse. {key.instruction}"
    elif key.kind != "set" and (total := wrong_total(reading, key.target)) is not None:
        mistake = "does-not-sum-to-1"
        feedback = f"Probabilities sum to 1, and these sum to {total:.4g}. {_advice(key, scores)}"
    else:
        feedback = _advice(key, scores)
    return _short_of_full(credit, mistake, reading, feedback), Answered(
        reading, best.target, best.astray
    )


def _advice(key: Key, scores: Sequence[float]) -> str:
    if key.kind == "set":
        return (
            "Some members are right, but one is missing or doesn't belong."
            if any(scores)
            else "These are not the members."
        )
    if not any(scores):
        return "Check the method for this step against the worked solution."
    wrong = [at for at, score in enumerate(scores) if score < 1]
    if len(wrong) > _MOST_NAMED:
        return f"Check the entries again: {len(wrong)} of the {len(scores)} are off."
    if len(key.shape) == 1:
        return f"Check {'entry' if len(wrong) == 1 else 'entries'} {', '.join(str(at + 1) for at in wrong)}; the rest is right."
    places = [f"row {at // key.shape[1] + 1}, column {at % key.shape[1] + 1}" for at in wrong]
    return f"Check {'; '.join(places)}."
