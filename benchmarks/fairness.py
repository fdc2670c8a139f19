"""How fairly quizgen marks the softmax cells, beside flat tolerances on the same answers.

The simulated students calculate in NumPy (softmax_by_hand.py), and take only the givens from
quizgen. Exits with 1 if quizgen marks any of them unfairly.

    python benchmarks/fairness.py --variants 10000
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import partial
from random import Random
from types import SimpleNamespace

import numpy as np
from softmax_by_hand import CELLS

import quizgen
from quizgen.spec import load_problem

FLAT = {
    "flat 1%": lambda key: abs(key) / 100,
    "flat 0.001": lambda key: 0.001,
    "flat 0.01": lambda key: 0.01,
}
MARKERS = ["quizgen", *FLAT]
# Digits kept beyond those asked for: in unasked steps, and in answers that later steps use.
HONEST = {
    "calculator": lambda chance: (9, 9),
    "one spare digit": lambda chance: (1, 1),
    "mixed, cuts off": lambda chance: (chance.randint(1, 3), chance.randint(1, 3)),
    "reuses answers": lambda chance: (1, 0),
}
EXAMPLES_SHOWN = 3


def to_digits(number, precision, spare=0, rule=ROUND_HALF_UP):
    # Without the float's own error, so that halves are halves.
    exact = Decimal(f"{number:.12f}").normalize()
    if precision == "exact" or spare > 5:
        return exact
    places = int(precision[1]) + spare - (exact.adjusted() + 1 if precision[2] == "g" else 0)
    return exact.quantize(Decimal(1).scaleb(-places), rule)


def each(function, value):
    return [each(function, entry) for entry in value] if type(value) is list else function(value)


def kept(value, line, spare):
    if isinstance(value, str):
        return value
    return np.array(each(lambda x: float(to_digits(x, line.precision, spare)), value.tolist()))[()]


def written(value, line, rule=ROUND_HALF_UP):
    if isinstance(value, str):
        return value
    numerals = each(lambda x: f"{to_digits(x, line.precision, 0, rule):f}", value.tolist())
    return str(numerals).replace("'", "")


def work(lines, givens, spares, rule=ROUND_HALF_UP, slip=None):
    """The answers as typed, and the values as kept. `slip` is a part and what it becomes."""
    values, answers = SimpleNamespace(**givens), {}
    for name, line in lines.items():
        value = slip[1] if slip and slip[0] == name else line.work(values)
        setattr(values, name, kept(value, line, spares()[line.asked]))
        if line.asked:
            answers[name] = written(value, line, rule)
    return answers, values


def slipped(value, line, chance):
    """One entry wrong by 10 to 40%, and by at least 30 units in the last place; or by 0.5 to 2."""
    wrong = np.array(value, dtype=float)
    at = chance.randrange(wrong.size)
    entry = wrong.flat[at]
    if line.precision == "exact":
        wrong.flat[at] += chance.choice([-2, -1.5, -0.5, 0.5, 1.5, 2])
    else:
        least = 30 * 10.0 ** -int(line.precision[1]) if line.precision[2] == "f" else 0
        change = max(abs(entry) * chance.uniform(0.1, 0.4), least)
        shrinks = change < abs(entry) / 2 and chance.random() < 0.5
        wrong.flat[at] += np.copysign(change, entry) * (-1 if shrinks else 1)
    return wrong[()]


class Trial:
    """All the simulated students of one variant."""

    def __init__(self, lines, variant, givens):
        self.lines, self.variant, self.givens = lines, variant, givens
        self.chance = Random(str(givens))
        self.counts, self.faults = Counter(), []
        self.key_texts, self.keys = work(lines, givens, lambda: (9, 9))
        self.honest_students()
        self.mistaken_students()
        self.slipping_students()

    def accepted(self, answers):
        """The parts that earn full marks from each marker, and quizgen's marks."""
        marks = self.variant.grade(answers)
        full = {marker: set() for marker in MARKERS}
        for name, text in answers.items():
            key = getattr(self.keys, name)
            if marks[name].credit == 1:
                full["quizgen"].add(name)
            if isinstance(key, str):
                passes = dict.fromkeys(FLAT, text == key)
            else:
                typed = np.array(text.replace("[", "").replace("]", "").split(","), dtype=float)
                key = np.ravel(key)
                excess = abs(typed - key) * (1 - 1e-9)
                passes = {flat: (excess <= reach(key)).all() for flat, reach in FLAT.items()}
            for flat in filter(passes.get, FLAT):
                full[flat].add(name)
        return full, marks

    def count(self, measure, unfair, answers, what):
        """`unfair` has the markers that went wrong in this case."""
        self.counts[measure, "cases"] += 1
        self.counts.update((measure, marker) for marker in unfair)
        if "quizgen" in unfair:
            self.faults.append(f"{measure}: {what}, given {self.givens}, answers {answers}")

    def honest_students(self):
        for habit, spares in HONEST.items():
            rule = ROUND_DOWN if "cuts off" in habit else ROUND_HALF_UP
            answers, _ = work(self.lines, self.givens, lambda s=spares: s(self.chance), rule)
            full, _ = self.accepted(answers)
            for name in answers:
                unfair = [marker for marker in MARKERS if name not in full[marker]]
                self.count("honest answers refused", unfair, answers, f"{name}, {habit}")

    def mistaken_students(self):
        honest, values = work(self.lines, self.givens, lambda: (1, 1))
        earlier = {}
        for name, text in honest.items():
            for mistake, make in self.lines[name].mistakes.items():
                if (value := make(values)) is None:
                    continue
                answers = earlier | {name: written(value, self.lines[name])}
                full, marks = self.accepted(answers)
                unfair = [marker for marker in MARKERS if name in full[marker]]
                self.count("mistakes accepted", unfair, answers, mistake)
                is_named = mistake in (marks[name].mistake or "").split(", ")
                self.count("mistakes not named", [] if is_named else ["quizgen"], answers, mistake)
            earlier[name] = text

    def slipping_students(self):
        for name in self.key_texts:
            if isinstance(key := getattr(self.keys, name), str):
                continue
            wrong = slipped(key, self.lines[name], self.chance)
            if np.isin(kept(wrong, self.lines[name], 0), (0, 1)).all():
                self.counts["slips", "left out"] += 1  # By design, such an answer carries nothing.
                continue
            spares = 1, self.chance.randint(0, 1)
            answers, _ = work(self.lines, self.givens, lambda s=spares: s, slip=(name, wrong))
            full, _ = self.accepted(answers)
            unfair = [marker for marker in MARKERS if answers.keys() - full[marker] - {name}]
            self.count("slips that cost another part", unfair, answers, name)
            unfair = [marker for marker in MARKERS if name in full[marker]]
            self.count("slips accepted", unfair, answers, name)


def try_cell(cell, variants):
    lines, problem = CELLS[cell], quizgen.load(f"softmax/{cell}")
    spec = load_problem(problem.id)
    faults = [
        f"softmax_by_hand.py lacks {part.name}, or its mistake {mistake.name}"
        for part in spec.parts
        for mistake in part.mistakes
        if part.name not in lines or mistake.name not in lines[part.name].mistakes
    ]
    counts, tried = Counter(), {}
    for seed in range(variants):
        variant = problem.variant(seed=seed)
        givens = {name: variant.values[name] for name in spec.givens}
        if (drawn := str(givens)) not in tried:
            arrays = {name: np.array(x) for name, x in givens.items() if type(x) is list}
            trial = Trial(lines, variant, givens | arrays)
            tried[drawn] = trial.counts
            faults += trial.faults
        counts.update(tried[drawn])
    print(f"{cell}: {len(tried):,} distinct variants, {len(faults):,} faults", flush=True)
    for fault in faults[:EXAMPLES_SHOWN]:
        print(f"  {fault}")
    return counts, len(faults)


def share(counts, measure, marker):
    if marker != "quizgen" and measure == "mistakes not named":
        return "all"
    return f"{counts[measure, marker]:,} ({counts[measure, marker] / counts[measure, 'cases']:.1%})"


def print_table(first, rows):
    print(f"\n| {first} | cases | {' | '.join(MARKERS)} |\n|---|{'--:|' * (len(MARKERS) + 1)}")
    for title, counts, measure in rows:
        shares = " | ".join(share(counts, measure, marker) for marker in MARKERS)
        print(f"| {title} | {counts[measure, 'cases']:,} | {shares} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", type=int, default=10_000, help="of each cell")
    parser.add_argument("--cells", default="abcdefghijk", help="their letters")
    parser.add_argument("--jobs", type=int, help="processes; by default, one a core")
    options = parser.parse_args()
    chosen = [cell for cell in CELLS if cell[0] in options.cells]
    with ProcessPoolExecutor(options.jobs) as pool:
        outcomes = pool.map(partial(try_cell, variants=options.variants), chosen)
        results = dict(zip(chosen, outcomes, strict=True))
    total = sum((counts for counts, _ in results.values()), Counter())
    measures = [measure for measure, marker in total if marker == "cases"]
    print_table("all cells", [(measure, total, measure) for measure in measures])
    print(f"\nSlips left out, for holding only zeros and ones: {total['slips', 'left out']:,}")
    by_cell = [(cell[0].upper(), counts, measures[0]) for cell, (counts, _) in results.items()]
    print_table(measures[0], by_cell)
    sys.exit(any(faults for _, faults in results.values()))


if __name__ == "__main__":
    main()
