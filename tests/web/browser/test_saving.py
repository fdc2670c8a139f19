"""Work saves itself, whatever happens to the connection."""

import pytest


@pytest.fixture
def ada(course, live, open_tab):
    live()
    return open_tab(course.url("ada"))


def saved(tab):
    """Part 1a, as the server holds it."""
    source = tab.page.request.get(tab.page.url).text()
    return source.partition('name="seen-1a" value="')[2].partition('"')[0]


def test_a_dropped_connection_is_owned_up_to_and_outlasts_a_reload(ada):
    ada.page.route("**/save", lambda route: route.abort())
    ada.type("1a", "123")
    ada.press("Hand in")
    ada.sees("Not handed in", "#status")
    ada.page.reload()
    ada.sees("Not saved", "#status")
    assert (ada.box("1a").input_value(), saved(ada)) == ("123", "")
    ada.page.unroute("**/save")
    ada.sees("Saved at", "#status")
    assert saved(ada) == "123"
    assert ada.page.evaluate("localStorage.length") == 0


def test_a_lost_reply_is_no_clash(ada):
    ada.page.route("**/save", lambda route: (route.fetch(), route.abort()), times=1)
    ada.type("1a", "1")
    ada.sees("Not saved", "#status")
    ada.type("1a", "12")
    ada.sees("Saved at", "#status")
    assert saved(ada) == "12"


def test_a_second_tab_overwrites_nothing_unasked(course, ada, open_tab):
    stale = open_tab(course.url("ada"))
    ada.type("1a", "111")
    ada.pick("1d", 1)
    ada.sees("Saved at", "#status")
    stale.type("1a", "222")
    stale.sees("Another tab or device has saved 111")
    stale.press("Hand in")
    stale.sees("Not handed in", "#status")
    stale.audit()
    assert saved(ada) == "111"
    assert stale.box("1d", 1).is_checked()
    stale.press("Keep this one")
    stale.sees("Saved at", "#status")
    assert saved(ada) == "222"
    ada.type("1a", "333")
    ada.press("Use the other")
    ada.sees("Read as 222")
    assert ada.box("1a").input_value() == saved(ada) == "222"


def test_a_form_on_another_site_is_refused(course, ada):
    link = course.url("ada")
    ada.page.goto(f'data:text/html,<form method=post action="{link}"><input name=1a value=9>')
    ada.page.press("input", "Enter")
    ada.sees("This came from another site")
    ada.page.goto(link)
    assert ada.box("1a").input_value() == ""


def test_a_save_after_closing_says_so(course, ada):
    course.ok("amend", "hw", "--due", "2020-03-12 17:00 UTC", "--yes")
    ada.type("1a", "123")
    ada.sees("Not saved. Hand-in has closed", "#status")
    assert ada.box("1a").input_value() == "123"
