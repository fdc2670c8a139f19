"""Time `quizgen check` beside plain SymPy with Jinja.

    python benchmarks/checking.py [PROBLEM...]

The goal is to check 1,000 draws of a problem in the time that the baseline makes 500 variants of a
five-step softmax. The bundled problems are longer than that one, so it is timed as well.
"""

import argparse
import statistics
import subprocess
import sys
import time

from speed import SAME_STEPS, plain_variant

from quizgen.authoring.checking import check_problem
from quizgen.bundled import PROBLEMS
from quizgen.spec import Source, compile_problem, find_problems

DRAWS, VARIANTS = 1000, 500


def baseline_seconds(first_seed, variants=VARIANTS // 5):
    start = time.process_time()
    for seed in range(first_seed, first_seed + variants):
        plain_variant(seed)
    return (time.process_time() - start) * VARIANTS / variants


def check_seconds(source):
    start = time.process_time()
    report = check_problem(compile_problem(source), DRAWS)
    assert not report.failures, report.failures
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", default=[str(PROBLEMS)])
    names = parser.parse_args().problems
    sources = [problem.source for problem in find_problems(names)]
    baseline_seconds(0)
    print(f"{'CPU seconds':<50}{'check':>8}{'baseline':>10}{'ratio':>8}  (goal: at most 1)")
    pairs = []
    for at, source in enumerate([Source("the baseline's own steps", "", SAME_STEPS), *sources], 1):
        # Side by side, so that a busy machine slows both alike.
        pairs.append((check_seconds(source), baseline_seconds(at * VARIANTS)))
        ours, theirs = pairs[-1]
        print(f"{source.id:<50}{ours:>8.2f}{theirs:>10.2f}{ours / theirs:>8.2f}", flush=True)
    ratios = [ours / theirs for ours, theirs in pairs[1:]]
    print(f"median {statistics.median(ratios):.2f}, mean {statistics.mean(ratios):.2f}")

    start = time.perf_counter()
    command = [sys.executable, "-m", "quizgen", "check", *names]
    subprocess.run(command, check=True, capture_output=True)
    ours, theirs = time.perf_counter() - start, sum(theirs for _, theirs in pairs[1:])
    print(
        f"{'the whole command, by the clock':<50}{ours:>8.2f}{theirs:>10.2f}{ours / theirs:>8.2f}"
    )


if __name__ == "__main__":
    main()
