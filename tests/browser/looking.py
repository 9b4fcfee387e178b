"""Checks of a screen as it is drawn. With SCREENSHOTS set to a folder, each is also saved there."""

import os
from pathlib import Path

from tests.support.processes import ROOT

UPRIGHT = [(360, 640), (375, 553), (768, 1024)]
SIZES = [*UPRIGHT, (740, 300), (740, 360), (667, 375), (844, 390), (915, 412), (1280, 800)]
LAYOUT = Path(__file__).with_name("layout.js")
AXE = ROOT / "node_modules/axe-core/axe.min.js"


def photograph(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{'{width}x{height}'.format(**page.viewport_size)}.png")


def assert_fits(player, name):
    page, faults = player.page, {}
    page.mouse.move(0, 0)
    page.evaluate(LAYOUT.read_text() + "; 0")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        photograph(page, name)
        if found := page.evaluate("layoutFaults()"):
            faults[width, height] = found
    assert not faults, f"{name}: {faults}"


def assert_accessible(player, name):
    page = player.page
    photograph(page, name)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + "; 0")
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == [], name
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], name


def in_both_languages(player):
    """Gives each language's code while the page, which starts and ends in French, is in it."""
    for language, switch in (("fr", "EN, English"), ("en", "FR, Français")):
        yield language
        player.press(switch)
