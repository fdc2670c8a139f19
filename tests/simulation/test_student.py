from collections import Counter
from statistics import mean

import pytest

from quizgen.marking import grade
from quizgen.simulation import draw_skill, simulate
from quizgen.spec import bundled_problems
from quizgen.variant import draw

EVERY_KIND = """
title: Every kind of answer
symbols: {t: positive}
given:
  z: uniform(-2, 3, step=0.1, size=3)
  x: uniform(1, 3, step=0.1, size=2)
  n: randint(3, 9)
require: ["z[1] != z[2]"]
statement: "{{ z }} {{ x }} {{ n }}"
steps:
  exps: {value: exp(z)}
  p:
    value: exps / sum(exps)
    ask: A vector
    mistakes: {not-normalised: {value: exps, feedback: Divide.}}
  J:
    value: -ln(p[1])
    ask: A number
    mistakes: {base-10: {value: "-log10(p[1])", feedback: Use ln.}}
  G: {value: "outer(p, x)", ask: A matrix, digits: 3}
  count: {value: n^2, ask: A count}
  third: {value: n/7, ask: An exact value, tolerance: 0}
  root: {value: sqrt(n), ask: A flat range, tolerance: 1%}
  members: {value: "set([n, 2*n])", ask: A set}
  larger: {value: "z[1] > z[2]", ask: Yes or no}
  way: {value: '"up" if z[1] > 0 else "down"', choices: [up, down, neither], ask: A choice}
  curve: {value: exp(t)/(exp(t) + n), ask: A formula}
  proof: {ask: A proof, manual: true}
"""
VERDICTS = {
    "honest": {"correct", "manual"},
    "carried": {"carried", "correct"},  # just out of range, it may round back into it
    "slip": {"incorrect", "partial"},
    "mistake": {"incorrect", "partial"},
    "blank": {"blank"},
    "garbled": {"unreadable"},
}


@pytest.fixture(scope="module")
def problem(make_problem):
    return make_problem(EVERY_KIND)


def test_each_deed_gets_its_verdict(problem):
    seen = Counter()
    for seed in range(300):
        variant = draw(problem, seed)
        attempt = simulate(variant, seed, skill=0.7)
        for name, mark in grade(variant, attempt.answers).items():
            deed = attempt.deeds[name]
            seen[deed.kind] += 1
            assert mark.verdict in VERDICTS[deed.kind], (seed, name, attempt.answers)
            assert deed.mistake is None or deed.mistake in mark.mistake
    assert seen.keys() == VERDICTS.keys()


def test_a_faultless_student_has_full_marks_on_every_bundled_problem():
    for problem in bundled_problems():
        for seed in range(10):
            variant = draw(problem, seed)
            answers = simulate(variant, seed, skill=1).answers
            verdicts = {mark.verdict for mark in grade(variant, answers).values()}
            assert verdicts <= VERDICTS["honest"], (problem.id, seed, answers)


def test_the_seed_settles_the_attempt(problem):
    variant = draw(problem, 1)
    assert simulate(variant, "ada") == simulate(variant, "ada")
    assert len({simulate(variant, seed, skill=1).answers["p"] for seed in range(200)}) >= 10


def test_skill_is_spread_like_a_class():
    skills = [draw_skill(seed) for seed in range(2000)]
    assert mean(skills) == pytest.approx(0.8, abs=0.02)
    assert 0 < min(skills) < 0.3 and max(skills) < 1
