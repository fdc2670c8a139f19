"""Test the keys: each, as printed, earns full marks, and can be told from its mistakes."""

from quizgen.marking import grade
from quizgen.variant import Variant, unfairness


class KeyTest:
    def __init__(self) -> None:
        self.distinct: set[int] = set()
        self._formulas: set[int] = set()

    def __call__(self, variant: Variant, seed: int) -> None:
        printed = {name: key.text for name, key in variant.keys.items() if key.kind != "manual"}
        self.distinct.add(hash(tuple(printed.values())))
        for name, key in variant.keys.items():
            # Formulas are slow to mark, and are often the same on every draw.
            if key.kind == "formula":
                if (formula := hash((name, printed[name]))) in self._formulas:
                    del printed[name]
                self._formulas.add(formula)
        for name, mark in grade(variant, printed).items():
            if name in printed and mark.verdict != "correct":
                raise variant.keys[name].step.place.error(
                    f"the printed key of `{name}`, {printed[name]}, is marked {mark.verdict}: "
                    f"{mark.feedback}"
                )


def fairness_test(variant: Variant, seed: int) -> None:
    if rejection := unfairness(variant):
        raise rejection.place.error(f"{rejection.reason}. {rejection.cure}.")
