import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import PATIENCE_MS, Player

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
# A small desktop, since drawing is most of what these tests cost.
DEFAULTS = {"locale": "en-GB", "reduced_motion": "reduce", "viewport": {"width": 800, "height": 620}}
# The pauses that let a person follow the game are cut short. Longer timers, such as time-outs, are not.
HURRY = (
    "{ const later = setTimeout; window.setTimeout = (then, ms) => later(then, ms > 2000 ? ms : ms / 50) }"
)


# Not for the whole session: Playwright runs an event loop until it is stopped, which other tests would meet.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert program, "These tests need Chromium or Chrome. script/test installs it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_player(browser, server):
    """Opens a browser of its own, or a tab `beside` another player. A fault on any page fails the test."""
    players = []

    def open_page(beside=None, hurried=True, **options):
        if beside:
            context = beside.page.context
        else:
            context = browser.new_context(**DEFAULTS | options)
            context.set_default_timeout(PATIENCE_MS)
            if hurried:
                context.add_init_script(HURRY)
        players.append(Player(context.new_page(), server.url))
        return players[-1]

    yield open_page
    faults = [fault for player in players for fault in player.faults()]
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def player(new_player):
    return new_player()
