import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from quizgen.authoring.schema import schema_text
from quizgen.authoring.starter import STARTER
from quizgen.bundled import PROBLEMS

PROBLEM, SHARED = (Draft202012Validator(json.loads(schema_text(each))) for each in (False, True))


def complaints(validator, text):
    return [error.json_path for error in validator.iter_errors(yaml.load(text, yaml.CSafeLoader))]


def test_it_is_a_schema_with_help_for_every_key():
    Draft202012Validator.check_schema(PROBLEM.schema)
    for model in (PROBLEM.schema, *PROBLEM.schema["$defs"].values()):
        assert all(key["description"] for key in model["properties"].values())


@pytest.mark.parametrize("path", sorted(PROBLEMS.rglob("*.yaml")), ids=lambda path: path.stem)
def test_every_bundled_file_passes_as_an_editor_loads_it(path):
    validator = SHARED if path.name.startswith("_") else PROBLEM
    assert complaints(validator, path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "more", ["", "tags: a", "require: d > t", "verify: v > 0", "data:", "tolerance: 0", "tags: [1]"]
)
def test_short_forms_pass(more):
    assert complaints(PROBLEM, STARTER + more) == []


@pytest.mark.parametrize("more", ["tgas: a", "decimals: many", "    aks: a", "cards: [{front: f}]"])
def test_faults_do_not(more):
    assert complaints(PROBLEM, STARTER + more)
