import subprocess
import sys
from pathlib import Path


def test_students_who_calculate_outside_the_engine_are_marked_fairly():
    script = Path(__file__).parents[2] / "benchmarks/fairness.py"
    run = subprocess.run([sys.executable, script, "--variants=40"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.count(", 0 faults") == 11
