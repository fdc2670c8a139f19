from datetime import timedelta
from pathlib import Path

import pytest

from quizgen.spec import find_problems
from quizgen.study.learner import Learner
from quizgen.web.study_pages import study_app


@pytest.fixture
def visit(course, page_of):
    learner = Learner(find_problems(["square.yaml"]), Path("study.json"))
    client = study_app(learner, "http://127.0.0.1", lambda: course.now).test_client()
    return lambda path="/": page_of(client, client.get(path, follow_redirects=True))


def test_a_session_goes_from_the_map_through_every_card_and_back(visit):
    assert "0 due, 2 new" in visit().text
    concept = visit().follow("Start")
    assert "How many sides" in concept.text
    drill = concept.press("Easy")
    marked = drill.press("Check", **drill.right())
    assert "Rated Good" in marked.text
    done = marked.follow("Next card")
    assert "The next card is due in 10 minutes" in done.text
    assert " 0% mastery" not in done.text


def test_a_failed_drill_comes_back_soon_with_fresh_numbers(course, visit):
    drill, sides = visit("/next").press("Easy"), set()
    for _ in range(4):
        sides.add(drill.side)
        assert visit("/next").side == drill.side
        marked = drill.press("Check", a="17")
        assert "Rated Again" in marked.text
        assert "Halve the side" in marked.text
        course.now += timedelta(minutes=1)
        drill = visit("/next")
    assert len(sides) > 2


def test_an_unreadable_answer_is_asked_for_again_and_not_rated(visit):
    drill = visit("/next").press("Easy")
    again = drill.press("Check", **drill.right() | {"a": "4 sides"})
    assert "Retype 1a" in again.text
    assert "Rated Good" in again.press("Check", a=drill.right()["a"]).text


def test_a_form_counts_once_and_a_forged_one_never(visit):
    concept = visit("/next")
    before = Path("study.json").read_text()
    concept.press("Easy", turn="0" * 32)
    assert Path("study.json").read_text() == before
    concept.press("Easy")
    once = Path("study.json").read_text()
    concept.press("Again")
    assert Path("study.json").read_text() == once != before


def test_a_cell_of_the_map_gives_a_drill_even_when_nothing_is_due(visit):
    drill = visit("/next").press("Easy")
    drill.press("Check", **drill.right())
    assert "A square has a side of" in visit().follow("A square").text
    assert visit("/next?only=9").code == 404
