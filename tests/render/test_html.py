import re
from pathlib import Path

import pytest
from lxml import html as lxml_html

from quizgen.errors import QuizgenError
from quizgen.render.cards import deck_of
from quizgen.render.html import Pages, variant_html
from quizgen.render.prose import Prose
from quizgen.render.sheet import Heading, practice_variants, sheet_of, solved
from quizgen.spec import bundled_problems, find_problems
from quizgen.variant import draw

ANSWERS = ("0.293", "0.653", "2.926", "11.3157")
WIDE = """
title: Wide
given: {M: "randint(1000, 9999, size=[2, 20])"}
statement: |
  |{% for v in M[1] %} {{ v }} |{% endfor +%}
  |{% for v in M[1] %}---|{% endfor +%}

  $${{ M }}$$

  - In a list, ${{ M }}$
steps:
  N: {value: 2 * M, ask: "Twice ${{ M }}$"}
  c: {value: 2, ask: Which?, choices: ["${{ M }}$", Neither]}
"""
# The tab index of each element that scrolls sideways.
SCROLLERS = """document.fonts.ready.then(() => [...document.querySelectorAll("main *")]
    .filter(e => e.scrollWidth > e.clientWidth && getComputedStyle(e).overflowX == "auto")
    .map(e => e.tabIndex))"""


def softmax_pages(seed):
    problems = find_problems(["softmax"])
    variants = [draw(problem, seed) for problem in problems]
    sheet = sheet_of(variants, Heading("Softmax"), refresher=True)
    pages = Pages()
    deck = deck_of(problems, "Softmax", seed, refresher=True)
    return pages.sheet(sheet), pages.sheet(solved(sheet, variants)), pages.cards(deck)


def test_only_the_solution_holds_answers(rainy):
    sheet = sheet_of([rainy], Heading("Homework"))
    for page in Pages().sheet(sheet), variant_html(rainy):
        assert not [answer for answer in ANSWERS if answer in page]
    for page in Pages().sheet(solved(sheet, [rainy])), variant_html(rainy, solution=True):
        assert all(answer in page for answer in ANSWERS)


def test_a_sheet_names_its_student_as_text(rainy):
    heading = Heading("</title><i>", Prose("Show *all* work."), "<b>Zoë</b>", "007", "K4", "Friday")
    page = lxml_html.fromstring(Pages().sheet(sheet_of([rainy], heading, [6], numbers=[3])))
    assert page.xpath("//dd/text()") == ["<b>Zoë</b>", "007", "Friday", "K4", "6 points"]
    assert page.xpath("//h1/text()") == ["</title><i>"]
    assert page.xpath("//header//em/text()") == ["all"]
    assert page.xpath("//*[@class='label']/text()") == ["3a", "3b"]


def test_a_page_shows_an_image_and_names_the_place_of_bad_latex(make_problem):
    spec = "title: T\nstatement: '%s'\nsteps: {x: {value: 1, ask: x}}"
    pictured = make_problem(spec % "![A net](net.png)", files={"net.png": b"abc"})
    assert 'src="data:image/png;base64,YWJj"' in variant_html(draw(pictured))
    with pytest.raises(QuizgenError, match=r"test\.yaml:2:\d+: can't typeset \$x\^\$"):
        variant_html(draw(make_problem(spec % "$x^$")))


def test_problems_on_one_sheet_draw_apart(weather):
    first, second = practice_variants([weather, weather], 7)
    assert draw(weather, 7).values["z"] == first.values["z"] != second.values["z"]


def test_a_shared_refresher_is_given_once_and_only_if_asked_for(rainy):
    for wanted in False, True:
        page = Pages().sheet(sheet_of([rainy, rainy], Heading("T"), refresher=wanted))
        assert page.count("Softmax is") == wanted
        assert page.count("From logits to a loss.") == 2


def test_cards_keep_their_ids_while_drills_are_fresh(weather):
    first, second = (deck_of([weather], "T", seed, drills=2) for seed in (1, 2))
    assert [card.kind for card in first.cards] == ["concept", "drill", "drill"]
    assert [card.id for card in first.cards] == [card.id for card in second.cards]
    assert len({card.id for card in first.cards}) == 3
    assert first.cards[1].front != first.cards[2].front != second.cards[2].front


def test_an_instructors_templates_win(tmp_path, rainy):
    (tmp_path / "custom.css").write_text("h1 { color: teal }")
    (tmp_path / "sheet.html").write_text(
        '{% extends "base.html" %}{% block body %}Ours: {{ sheet.heading.title }}{% endblock %}'
    )
    page = Pages(tmp_path).sheet(sheet_of([rainy], Heading("Week 1")))
    assert "Ours: Week 1" in page
    assert "h1 { color: teal }" in page


@pytest.mark.parametrize("fault", ["{% if %}", "{{ sheet.nothing }}", "{{ 1 + sheet }}"])
def test_a_faulty_template_is_named_with_its_line(tmp_path, rainy, fault):
    (tmp_path / "sheet.html").write_text(f"fine\n{fault}")
    with pytest.raises(QuizgenError, match=r"sheet\.html:2: "):
        Pages(tmp_path).sheet(sheet_of([rainy], Heading("T")))


@pytest.mark.parametrize("seed", range(5))
def test_the_eleven_cells_fit_one_small_offline_file(seed):
    for page in softmax_pages(seed):
        assert len(page.encode()) <= 150_000
        assert not re.search(r"""(src=|href=|url\()["']?+(?!data:|#)""", page)


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    yield page
    page.close()


def test_every_bundled_problem_fits_a_phone(phone):
    problems = bundled_problems()
    variants = [draw(problem, 1) for problem in problems]
    sheet = sheet_of(variants, Heading("All"), refresher=True)
    for page in Pages().sheet(sheet), Pages().sheet(solved(sheet, variants)):
        phone.set_content(page)
        phone.evaluate("document.fonts.ready")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert phone.evaluate(SCROLLERS) == []


@pytest.mark.parametrize("width", [360, 800])
def test_what_is_too_wide_scrolls_alone_and_by_keyboard(phone, make_problem, width):
    problem = make_problem(WIDE)
    variants = [draw(problem, 1)]
    phone.set_viewport_size({"width": width, "height": 700})
    phone.set_content(Pages().sheet(solved(sheet_of(variants, Heading("T")), variants)))
    assert phone.evaluate("document.documentElement.scrollWidth") == width
    assert phone.evaluate(SCROLLERS) == [0] * 7


def test_the_embedded_font_draws_every_formula_and_stretches(phone, rainy):
    formulas = Path(__file__).with_name("formulas.txt").read_text("utf-8").splitlines()
    text = "\n\n".join(f"$${formula}$$" for formula in formulas)
    phone.set_content(Pages().sheet(sheet_of([rainy], Heading("T", Prose(text)))))
    phone.evaluate("document.fonts.ready")
    tools = phone.context.new_cdp_session(phone)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tokens = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "mi, mn, mo"})
    fonts = [tools.send("CSS.getPlatformFontsForNode", {"nodeId": n}) for n in tokens["nodeIds"]]
    assert {font["isCustomFont"] for used in fonts for font in used["fonts"]} == {True}
    column = phone.locator("mrow:has(> mtable:has-text('0.67'))")
    bracket, table = (column.locator(part).first.bounding_box() for part in ("mo", "mtable"))
    assert bracket["height"] >= 0.9 * table["height"]


def test_a_full_stop_stays_with_its_formula(phone, rainy):
    phone.set_content(Pages().sheet(sheet_of([rainy], Heading("T", Prose("So $x+y+z$.")))))
    lines = phone.locator("header p").evaluate("""p => {
        p.style.width = p.querySelector("math").getBoundingClientRect().width + 1 + "px";
        p.style.overflowWrap = "normal";
        return p.offsetHeight / parseFloat(getComputedStyle(p).lineHeight);
    }""")
    assert round(lines) == 2


def test_cards_turn_by_click_or_key_and_print_both_sides(phone, weather):
    phone.set_content(Pages().cards(deck_of([weather], "T", 1)))
    first, second = phone.locator(".back").all()
    assert not first.is_visible()
    phone.keyboard.press("Space")
    assert not first.is_visible()
    phone.keyboard.press("Space")
    assert first.is_visible()
    assert not second.is_visible()
    phone.get_by_text("Work it out").click()
    assert second.is_visible()
    phone.get_by_text("Work it out").click()
    phone.emulate_media(media="print")
    assert second.evaluate("back => back.checkVisibility()")
