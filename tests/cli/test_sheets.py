import re

import pytest

SPEC = """
title: Doubling [fast]
tags: [Easy]
given: {a: 'randint(10000, 99999)'}
statement: Double {{ a }}.
steps: {b: {value: 2 * a, ask: The double}}
"""


@pytest.fixture
def spec(tmp_path):
    (path := tmp_path / "double.yaml").write_text(SPEC)
    return path


def test_list_shows_the_bundled_problems(run):
    assert len(re.findall(r"^ *softmax/[a-k]-", run("list").output, re.MULTILINE)) == 11


def test_list_filters_by_tag(run, spec):
    output = run("list", spec, "softmax", "--tag", "easy").output
    assert "Doubling [fast]" in output
    assert "softmax/" not in output
    assert run("list", "--tag", "no-such-tag").exit_code == 1


def test_the_printed_seed_gives_the_matching_solutions(run, spec, tmp_path):
    sheet, solutions = tmp_path / "new folder" / "sheet.html", tmp_path / "solutions.HTML"
    seed = re.search(r"--seed (\d+)", run("sheet", spec, "-o", sheet).output)[1]
    run("sheet", spec, "--seed", seed, "--solutions", "-o", solutions)
    double = str(2 * int(re.search(r"Double (\d+)", sheet.read_text("utf-8"))[1]))
    assert f">{double}<" in solutions.read_text("utf-8")
    assert f">{double}<" not in sheet.read_text("utf-8")


def test_options_reach_the_page(run, spec, tmp_path):
    output = tmp_path / "cards.html"
    options = "--title", "Week 3", "--drills", 4, "--paper", "letter", "--large-print"
    assert "4 cards" in run("cards", spec, *options, "-o", output).output
    page = output.read_text("utf-8")
    assert all(text in page for text in ("<h1>Week 3", "size:letter", 'class="quizgen large"'))


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [("sheet", "s.pdf", b"%PDF"), ("cards", "c.pdf", b"%PDF"), ("cards", "c.apkg", b"PK")],
)
def test_the_ending_sets_the_format(run, spec, tmp_path, command, name, start):
    run(command, spec, "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_an_unknown_ending_harms_nothing(run, spec):
    result = run("sheet", spec, "-o", spec)
    assert result.exit_code == 1
    assert "Use .html or .pdf" in result.output
    assert spec.read_text() == SPEC


def test_an_empty_deck_is_refused(run, spec, tmp_path):
    result = run("cards", spec, "--drills", 0, "-o", tmp_path / "cards.html")
    assert result.exit_code == 1
    assert not (tmp_path / "cards.html").exists()
