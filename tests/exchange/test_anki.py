from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest

from quizgen.errors import QuizgenError
from quizgen.exchange.anki import anki_package
from quizgen.render.cards import deck_of

NOW = 1_700_000_000
DOT = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
SPEC = r"""
title: Roots & <b>
tags: [algebra, week 1]
given: {a: "randint(100, 999)"}
statement: Let $a = {{ a }}$.
steps: {x: {value: sqrt(a), ask: 'Find $\sqrt{a}$'}}
cards:
  - front: Is $x < x^{2}$? [sound:a.mp3] ![a dot](dot.svg)
    back: Not always.
"""


@pytest.fixture
def collection(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def bring_in(collection, tmp_path, make_problem):
    def bring_in(spec, seed, now):
        deck = deck_of([make_problem(spec, "maths/roots", {"dot.svg": DOT})], "Maths", seed)
        (path := tmp_path / "deck.apkg").write_bytes(anki_package(deck, now))
        request = ImportAnkiPackageRequest(
            package_path=str(path), options=ImportAnkiPackageOptions()
        )
        return collection.import_anki_package(request).log

    return bring_in


def test_anki_shows_maths_tags_and_images(collection, bring_in):
    bring_in(SPEC, 1, NOW)
    concept, drill = (collection.get_card(n) for n in collection.find_cards("deck:Maths", "c.due"))
    shown = concept.render_output()
    assert r"\(x &lt; x^{2}\)" in shown.question_text
    assert "Roots &amp; &lt;b&gt;" in shown.question_text
    assert not shown.question_av_tags
    assert "Not always." in shown.answer_text
    assert "Not always." not in shown.question_text
    assert set(drill.note().tags) == {"algebra", "week_1", "drill", "quizgen::maths::roots"}
    (image,) = Path(collection.media.dir()).iterdir()
    assert image.read_bytes() == DOT
    assert f'src="{image.name}"' in shown.question_text


def test_a_second_import_updates_and_keeps_the_schedule(collection, bring_in):
    bring_in(SPEC, 1, NOW)
    cards = collection.find_cards("", "c.id")
    collection.sched.set_due_date(cards, "9!")
    edited = (
        SPEC.replace("Not always", "Seldom").replace("Is $x", "Must $x").replace("Roots", "Surds")
    )
    log = bring_in(edited, 2, NOW + 1)
    assert (len(log.updated), len(log.new), len(log.conflicting)) == (2, 0, 0)
    assert collection.find_cards("prop:ivl=9", "c.id") == collection.find_cards("", "c.id") == cards
    assert len(collection.find_notes("Seldom")) == 1


def test_two_problems_with_one_id_are_refused(make_problem):
    twin = make_problem(SPEC, "roots", {"dot.svg": DOT})
    with pytest.raises(QuizgenError, match="Two problems have the id roots"):
        anki_package(deck_of([twin, twin], "Maths", 1), NOW)
