"""Where the problems and templates that ship with quizgen are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds both folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

PROBLEMS = _ROOT / "problems"
TEMPLATES = _ROOT / "templates"
