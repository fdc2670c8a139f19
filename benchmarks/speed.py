"""Time marking and generating through the public API, beside plain SymPy and Math-Verify.

    python benchmarks/speed.py

Half the answers are right and half wrong, and no text comes twice, so no cache helps anyone.
Every verdict is checked. Math-Verify is timed if it is installed.
"""

import importlib.util
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import jinja2
import sympy
from sympy.parsing.sympy_parser import convert_xor, parse_expr, standard_transformations

import quizgen

ROUNDS = 7
RANDOM = random.Random(0)
P = (0.2934079061, 0.6529913037, 0.0536007903)
J = 2.9261914673
SPEC = """
title: Benchmark
symbols: {symbols}
given: {{z: [1.2, 2.0, -0.5]}}
statement: Logits {{{{ z }}}}.
steps:
  exps: exp(z)
  S: sum(exps)
  answer:
    value: {value}
    ask: The answer
    mistakes: {{first: '{mistakes[0]}', second: '{mistakes[1]}'}}
"""
A, B = sympy.symbols("a b", real=True)
NAMES = {"e": sympy.E, "a": A, "b": B}


def by_sympy(text):
    return parse_expr(text, NAMES, (*standard_transformations, convert_xor))


def near(value, right):
    """Right to within rounding, or off by up to a half."""
    miss = (
        RANDOM.uniform(-4e-4, 4e-4) if right else RANDOM.choice((-1, 1)) * RANDOM.uniform(0.02, 0.5)
    )
    return f"{value + miss:.9f}"


def decimal(k, right):
    return near(J, right)


def vector(k, right):
    slip = RANDOM.randrange(3)
    return f"({', '.join(near(p, right or at != slip) for at, p in enumerate(P))})"


def expression(k, right):
    return f"{k}*e^2/({k}*e^2+{2 * k if right else 3 * k})"


def formula(k, right):
    return f"{k}/({k}+{k}*e^({'b-a' if right else 'a-b'}))"


@dataclass(frozen=True)
class Job:
    name: str
    goal: int
    value: str
    mistakes: tuple[str, str]
    answer: Callable[[int, bool], str]
    sympy_accepts: Callable[[str], bool]
    gold: str  # for Math-Verify
    batch: int  # for the peers; quizgen marks twenty times as many
    symbols: str = "{}"


JOBS = (
    Job(
        "mark a decimal",
        40,
        "-ln(exps[3] / S)",
        ("-log10(exps[3] / S)", "-ln(exps[2] / S)"),
        decimal,
        lambda text: abs(float(parse_expr(text)) - J) < 1e-3,
        str(J),
        400,
    ),
    Job(
        "mark a 3-vector",
        30,
        "exps / S",
        ("exps", "z / sum(z)"),
        vector,
        lambda text: all(
            abs(float(x) - p) < 1e-3 for x, p in zip(parse_expr(text), P, strict=True)
        ),
        str(P),
        300,
    ),
    Job(
        "mark an expression",
        100,
        "e^2 / (e^2 + 2)",
        ("e^2", "1 / (e^2 + 2)"),
        expression,
        lambda text: sympy.simplify(by_sympy(text) - sympy.E**2 / (sympy.E**2 + 2)) == 0,
        r"\frac{e^2}{e^2+2}",
        30,
    ),
    Job(
        "mark a formula",
        100,
        "exp(a) / (exp(a) + exp(b))",
        ("exp(a)", "a / (a + b)"),
        formula,
        lambda text: (
            sympy.simplify(by_sympy(text) - sympy.exp(A) / (sympy.exp(A) + sympy.exp(B))) == 0
        ),
        r"\frac{e^a}{e^a+e^b}",
        10,
        "{a: real, b: real}",
    ),
)


def seconds_each(work, items):
    """CPU seconds an item, and the results."""
    start = time.process_time()
    results = [work(item) for item in items]
    return (time.process_time() - start) / len(items), results


def answers_to(job) -> Iterator[tuple[str, bool]]:
    seen = set()
    for k in count(2):
        if (text := job.answer(k, k % 2 == 0)) not in seen:
            seen.add(text)
            yield text, k % 2 == 0


def timed_marking(accepts, answers, size):
    """The time for each answer, and the share of verdicts that were right."""
    texts, truths = zip(*islice(answers, size), strict=True)
    seconds, verdicts = seconds_each(accepts, texts)
    return seconds, statistics.mean(map(lambda a, b: a == b, verdicts, truths))


def math_verify_for(job):
    if not importlib.util.find_spec("math_verify"):
        return None
    from math_verify import parse, verify

    gold = parse(f"${job.gold}$")
    return lambda text: verify(gold, parse(f"${text}$"), float_rounding=3, numeric_precision=3)


def race(job, folder):
    spec = folder / "benchmark.yaml"
    spec.write_text(SPEC.format(**vars(job)))
    grade = quizgen.load(spec).variant().grade
    answers, ours, theirs = answers_to(job), [], []
    for _ in range(ROUNDS):
        ours.append(
            timed_marking(
                lambda text: grade({"answer": text})["answer"].verdict == "correct",
                answers,
                20 * job.batch,
            )
        )
        theirs.append(timed_marking(job.sympy_accepts, answers, job.batch))
    assert all(share == 1 for _, share in ours + theirs), f"a wrong verdict in: {job.name}"
    other = ""
    if accepts := math_verify_for(job):
        timed_marking(accepts, answers, 2)
        seconds, share = timed_marking(accepts, answers, job.batch)
        other = f"{shown(seconds)} ({share:.0%} right)"
    report(job.name, [each for each, _ in ours], [each for each, _ in theirs], job.goal, other)


SAME_STEPS = """
title: Softmax
given:
  z: uniform(-2, 3, step=0.1, size=3)
  y: randint(1, 3)
statement: The logits are ${{ z }}$, and the true class is {{ y }}.
steps:
  exps: exp(z)
  S: sum(exps)
  p: {value: exps / S, ask: The probabilities, mistakes: {not-normalised: exps}}
  J: {value: '-ln(p[y])', ask: The loss, mistakes: {base-10: '-log10(p[y])'}}
  error: {value: 'p[y] - 1', ask: The error}
"""
PAGE = jinja2.Template(
    "<h2>Softmax</h2><p>The logits are {{ z }}, and the true class is {{ y }}.</p><ol>"
    "{% for name, value in steps %}<li>{{ name }}: <math>{{ value }}</math></li>{% endfor %}</ol>"
)


def plain_variant(seed):
    """What an instructor would script: the same steps in SymPy, as MathML through Jinja."""
    chance = random.Random(seed)
    z = [sympy.Rational(chance.randint(-20, 30), 10) for _ in range(3)]
    y = chance.randint(1, 3)
    exps = [sympy.exp(logit).evalf() for logit in z]
    total = sum(exps)
    p = [each / total for each in exps]
    steps = {
        "exps": exps,
        "S": [total],
        "p": p,
        "J": [-sympy.log(p[y - 1])],
        "error": [p[y - 1] - 1],
    }

    def mathml(values):
        return sympy.mathml(
            sympy.Matrix([value.evalf(5) for value in values]), printer="presentation"
        )

    return PAGE.render(z=mathml(z), y=y, steps=[(name, mathml(steps[name])) for name in steps])


def race_variants(name, problem):
    seeds, ours, theirs = count(), [], []

    def page(seed):
        return len(problem.variant(seed).html(solution=True))

    for _ in range(ROUNDS):
        batch = list(islice(seeds, 200))
        ours.append(seconds_each(page, batch)[0])
        theirs.append(seconds_each(plain_variant, batch)[0])
    report(name, ours, theirs, 2)


def race_starts():
    def wall_seconds(*arguments):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    ours = [wall_seconds("-m", "quizgen", "--help") for _ in range(ROUNDS)]
    theirs = [wall_seconds("-c", "import sympy") for _ in range(ROUNDS)]
    report("--help, and import sympy", ours, theirs, 2)


def shown(seconds):
    return f"{seconds * 1e3:.1f} ms" if seconds >= 2e-3 else f"{seconds * 1e6:.1f} µs"


def report(name, ours, theirs, goal, other=""):
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    print(
        f"| {name} | {shown(ours)} | {shown(theirs)} | {theirs / ours:.1f}x | {goal}x | {other} |"
    )


def main():
    print("| job | quizgen | plain SymPy | ratio | goal | Math-Verify |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            race(job, Path(folder))
        (spec := Path(folder, "same.yaml")).write_text(SAME_STEPS)
        race_variants("a variant with its HTML, the same steps", quizgen.load(spec))
    race_variants("the same, for all of cell I", quizgen.load("softmax/i-word-problem"))
    race_starts()


if __name__ == "__main__":
    main()
