from datetime import UTC, datetime

DUE = "--due", "2020-03-12 17:00 UTC"


def at(hour, minute=0, second=0, day=12):
    return datetime(2020, 3, day, hour, minute, second, tzinfo=UTC)


def test_the_due_minute_is_on_time(course):
    course.start(*DUE)
    course.now = at(17, 0, 59)
    course.open("ada").press("Hand in", d="right")
    assert course.score("ada") == ("graded", 1)


def test_with_no_late_policy_the_sheet_closes_and_gives_the_text_back(course):
    course.start(*DUE)
    sheet = course.open("ada")
    course.now = at(17, 1)
    refused = sheet.press("Hand in", a="4242")
    assert (refused.code, refused.boxes("1a")) == (403, ["4242"])
    assert course.save("ada", "1").status_code == 403
    assert course.score("ada") == ("missing", None)


def test_an_extension_opens_it_again_for_that_student_alone(course):
    course.start(*DUE)
    course.now = at(18)
    course.ok("extend", "hw", "ada", "2020-03-13 17:00")
    course.open("ada").press("Hand in", d="right")
    assert course.score("ada") == ("graded", 1)
    assert "Hand-in has closed" in course.open("bo").text


def test_work_saved_by_the_due_time_is_handed_in_as_of_then(course):
    course.start(*DUE)
    for student in "ada", "bo":
        course.open(student).press("Save", d="right")
    course.now = at(18)
    assert "Handed in Thu 12 Mar 2020, 12:00" in course.open("ada").text
    course.open("instructor")
    assert course.score("ada") == course.score("bo") == ("graded", 1)


def test_a_save_repeated_after_closing_is_still_known_to_be_in(course):
    course.start(*DUE)
    course.save("ada", "17")
    course.now = at(18)
    assert course.save("ada", "17").json["status"].startswith("Handed in")


def test_changes_that_were_never_handed_in_go_to_review(course):
    course.start(*DUE)
    course.open("ada").press("Hand in", d="acute")
    course.now = at(13)
    course.open("ada").press("Save", d="right")
    course.now = at(18)
    course.open("instructor", "/review").press("Accept the saved work")
    assert course.score("ada") == ("graded", 1)


def test_late_work_is_taken_at_the_penalty(course):
    course.start(*DUE, "--late-penalty", "25%")
    course.now = at(18)
    sheet = course.open("ada")
    assert "Late work loses 25%" in sheet.text
    assert "Handed in late" in sheet.press("Save", d="right").press("Hand in").text
    assert course.score("ada") == ("late", 0.75)


def test_a_late_keystroke_does_not_make_earlier_work_late(course):
    course.start(*DUE, "--late-penalty", "25%")
    sheet = course.open("ada").press("Save", d="right")
    course.now = at(17, 1)
    assert "counts ahead of this one" in sheet.press("Hand in", a=sheet.right()["a"]).text
    assert course.score("ada") == ("late", 1 + 0.75)


def test_a_submission_that_was_set_aside_does_not_come_back(course):
    course.start(*DUE)
    course.open("ada").press("Hand in", d="right")
    course.ok("ignore", "hw", "1")
    course.now = at(18)
    assert "Hand-in has closed" in course.open("ada").text
    assert course.score("ada") == ("missing", None)
