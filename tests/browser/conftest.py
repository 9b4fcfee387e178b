import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import PATIENCE_MS, Player

# It needs what script/other-browsers installs, and is run by name.
collect_ignore = ["other_browsers.py"]

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
# Each new window would otherwise imitate a graphics card, and start renderers that no test uses.
FLAGS = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess",
]
# A small desktop, since drawing is most of what these tests cost.
DEFAULTS = {"locale": "en-GB", "reduced_motion": "reduce", "viewport": {"width": 800, "height": 620}}
# The pauses that let a person follow the game are cut short, as is the guard against stray presses.
# Time-outs and notices last longer, so that a slow machine never sees them end. A retry's random pause stays.
HURRY = """{
    const [later, now] = [setTimeout, performance.now.bind(performance)];
    const caller = () => new Error().stack.match(/\\/web\\/\\w+/)?.[0];
    const isTimeOut = (ms) => Number.isInteger(ms) && (ms > 2000 || caller() === "/web/client");
    const scale = (ms) => (isTimeOut(ms) ? 20 : ms <= 2000 ? 1 / 50 : 1);
    window.setTimeout = (then, ms) => later(then, ms * scale(ms));
    performance.now = () => now() * 1e6;
}"""


# Not for the whole session: Playwright runs an event loop until it is stopped, which other tests would meet.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert program, "These tests need Chromium or Chrome. script/test installs it."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def new_player(browser, server):
    """Opens a browser of its own, or a tab `beside` another player. A fault on any page fails the test."""
    players = []

    def open_page(beside=None, frozen=False, url=server.url, **options):
        """On a `frozen` page, time passes only by `page.clock`."""
        if beside:
            context = beside.page.context
        else:
            context = browser.new_context(**DEFAULTS | options)
            context.set_default_timeout(PATIENCE_MS)
            if frozen:
                context.clock.install(time=0)
                context.clock.pause_at(3600)
            else:
                context.add_init_script(HURRY)
        players.append(Player(context.new_page(), url))
        return players[-1]

    yield open_page
    faults = [fault for player in players for fault in player.faults()]
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def player(new_player):
    return new_player()
