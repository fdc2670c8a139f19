import operator
import subprocess
import sys
from pathlib import Path

import pytest

from quizgen.parallel import with_workers


def test_outcomes_keep_their_order():
    outcomes = with_workers(operator.mul, 3, iter(range(500)), workers=2, size=4)
    assert list(outcomes) == list(range(0, 1500, 3))


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(with_workers(operator.truediv, 1, iter([1, 0]), workers=1, size=1))


def test_a_worker_that_dies_as_it_starts_is_reported(tmp_path):
    script = tmp_path / "dying.py"
    script.write_text(
        "import operator, sys\n"
        "if __name__ != '__main__': sys.exit(1)\n"
        f"sys.path.insert(0, {str(Path(__file__).parents[1])!r})\n"
        "from quizgen.parallel import with_workers\n"
        "list(with_workers(operator.getitem, bytes(10**6), iter(range(9)), 1, 1))\n"
    )
    ended = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert "A worker process was stopped" in ended.stderr
