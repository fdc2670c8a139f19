import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG_21_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
PHONE = {"width": 360, "height": 740}


class Tab:
    """A page at phone width, worked by keyboard alone."""

    def __init__(self, page):
        self.page = page

    def reach(self, target):
        """Press Tab until the target has the focus."""
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"the Tab key never reaches {target}")

    def type(self, name, *texts):
        for at, text in enumerate(texts):
            self.reach(self.box(name, at))
            self.page.keyboard.press("ControlOrMeta+A")
            self.page.keyboard.type(text)

    def pick(self, name, position):
        self.reach(self.box(name))
        self.page.keyboard.press("Space")
        for _ in range(position):
            self.page.keyboard.press("ArrowDown")

    def press(self, caption, role="button"):
        self.reach(self.page.get_by_role(role, name=caption).first)
        self.page.keyboard.press("Enter")

    def box(self, name, at=0):
        return self.page.locator(f'[name="{name}"]').nth(at)

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True, timeout=20_000)

    def side(self):
        return int(re.search(r"side of\s+(\d+)", self.page.inner_text("main"))[1])

    def audit(self):
        self.page.wait_for_load_state()
        found = Axe().run(self.page, options=WCAG_21_AA)
        assert found.violations_count == 0, found.generate_report()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.fixture
def open_tab(browser):
    """Each tab is in a browser of its own. A script's error or a CSP refusal fails the test."""
    contexts, faults = [], []

    def open_tab(url, **options):
        contexts.append(browser.new_context(viewport=PHONE, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def live(course):
    """Assigns and serves. Gives the instructor's address."""

    def start(*options):
        course.assign(*options)
        return next(word for word in course.launch("serve", "hw")[1].split() if "/i/" in word)

    return start
