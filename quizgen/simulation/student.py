"""A simulated student works through a variant, and carries their own errors forward."""

from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from quizgen.maths import Value
from quizgen.maths.arrays import flatten, shape_of
from quizgen.maths.evaluation import Scope
from quizgen.simulation.calculating import is_accepted, slipped, worked
from quizgen.simulation.spelling import GARBLED, PROSE, as_written, choose_style, typed
from quizgen.variant import Key, Variant
from quizgen.variant.kinds import BY_RANK

Kind = Literal["honest", "carried", "slip", "mistake", "blank", "garbled"]
_FAILINGS: dict[Kind, int] = {"mistake": 48, "slip": 36, "blank": 14, "garbled": 2}


class Deed(NamedTuple):
    """What the student really did on one part."""

    kind: Kind  # "carried" is honest work that an earlier error has put out of the accepted range
    mistake: str | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    answers: dict[str, str]  # by step name, for every part
    deeds: dict[str, Deed]


def draw_skill(seed: int | str) -> float:
    """A student's chance of working a part rightly: 0.8 on average, with a long lower tail."""
    return Random(f"skill {seed}").betavariate(4, 1)


def simulate(variant: Variant, seed: int | str, skill: float = 0.8) -> Attempt:
    """With a skill of 1 the student only rounds, as the sheet allows, and earns full marks."""
    chance = Random(f"attempt {seed}")
    style, spare_digits = choose_style(chance), chance.choice([1, 1, 2, 8])
    attempt = Attempt({}, {})
    errors: Scope = {}
    for name, key in variant.keys.items():
        kind: Kind = "honest"
        if chance.random() >= skill:
            (kind,) = chance.choices(list(_FAILINGS), list(_FAILINGS.values()))
        if kind in ("blank", "garbled") or key.kind == "manual":
            deed, text = _without_a_value(key, kind, chance)
        else:
            deed, value = _with_a_value(key, kind, worked(key, errors, spare_digits), chance)
            text = typed(key, value, style)
            if deed.kind in ("slip", "mistake") and _is_carried(key, value):
                errors[name] = as_written(key, value)
        attempt.answers[name], attempt.deeds[name] = text, deed
    return attempt


def _without_a_value(key: Key, kind: Kind, chance: Random) -> tuple[Deed, str]:
    if kind == "blank":
        return Deed(kind), ""
    if key.kind == "manual":
        return Deed("honest"), chance.choice(PROSE)
    return Deed(kind), chance.choice(GARBLED)


def _with_a_value(key: Key, kind: Kind, scope: Scope, chance: Random) -> tuple[Deed, Value]:
    value = scope[key.step.name]
    if kind == "honest":
        return Deed("honest" if is_accepted(key, value) else "carried"), value
    if kind == "mistake" and (listed := key.mistakes_in(scope)):
        mistake, target = chance.choice(listed)
        return Deed(kind, mistake.name), target.value
    return Deed("slip"), slipped(key, value, chance)


def _is_carried(key: Key, value: Value) -> bool:
    """A student who has come to nothing but zeros and ones, or the wrong shape, starts afresh."""
    if key.kind not in BY_RANK or shape_of(value) != key.shape:
        return False
    return any(entry not in (0, 1) for entry in flatten(as_written(key, value)))
