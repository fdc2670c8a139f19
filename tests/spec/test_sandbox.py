"""Neither an expression nor a template reaches Python or the file system."""

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.txt").write_text("swordfish")
    yield
    assert [path.name for path in tmp_path.iterdir()] == ["private.txt"]


@pytest.mark.parametrize(
    "value",
    [
        'open("made", "w")',
        '__import__("os").mkdir("made")',
        'eval("1")',
        "(1).__class__",
        "exp.__globals__",
        "(lambda: 1)()",
        "(y := 1)",
        'f"{1}"',
        'simplify("open(\\"made\\", \\"w\\")")',
        'diff("__import__(chr(111))", 1)',
        "max(*[1, 2])",
        "sum(**{x: 1})",
    ],
)
def test_expressions(fault, spec, value):
    assert fault(spec(f"'{value}'")).startswith("test.yaml:5:")


@pytest.mark.parametrize(
    "text",
    [
        '{% include "private.txt" %}',
        '{% extends "private.txt" %}',
        '{% import "private.txt" as p %}',
        '{{ "".__class__.__mro__ }}',
        '{{ "" | attr("__class__") }}',
        '{{ "{0.__class__}".format(1) }}',
        "{{ lipsum.__globals__ }}",
        "{{ cycler.__init__ }}",
        "{{ self }}",
        "{% macro m() %}{{ m() }}{% endmacro %}",
        "{% for n in [1] recursive %}{{ loop([1]) }}{% endfor %}",
        "{% for n in [1] %}{{ loop.__class__ }}{% endfor %}",
    ],
)
def test_templates(fault, spec, text):
    message = fault(spec(statement=f"'{text}'"))
    assert message.startswith("test.yaml:2:")
    assert "swordfish" not in message


def test_yaml_tags(fault, spec):
    assert "can't start with !" in fault(spec("!!python/object/apply:os.mkdir [made]"))
