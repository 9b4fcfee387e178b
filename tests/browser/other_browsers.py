"""A hand in WebKit and in Firefox, for `script/other-browsers`. Playwright cannot drive these builds."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.client import Game
from tests.support.processes import PATIENCE_SECONDS

# Selenium's own WebKit driver calls what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")

SIZES = [(360, 640), (740, 360), (768, 1024), (1280, 800)]
LAYOUT = Path(__file__).with_name("layout.js").read_text()
# A card may move on between being found and being pressed.
MOVED = (ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException)
WATCH_FOR_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ blockedURI }) => errors.push(blockedURI));
"""


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


@pytest.fixture(params=[webkit, firefox])
def driver(request):
    with request.param() as driver:
        yield driver


def until(driver, check):
    return WebDriverWait(driver, PATIENCE_SECONDS, 0.2, MOVED).until(lambda _: check())


def find(driver, selector):
    return until(driver, lambda: driver.find_element(By.CSS_SELECTOR, selector))


def press_until(driver, button, sign):
    """More than once if need be: the page ignores a press that comes too soon after the last."""

    def attempt():
        return (
            driver.find_elements(By.CSS_SELECTOR, sign)
            or driver.find_element(By.CSS_SELECTOR, button).click()
        )

    until(driver, attempt)


def layout_faults(driver, width, height):
    frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
    driver.set_window_size(width + frame[0], height + frame[1])
    until(driver, lambda: driver.execute_script("return innerHeight") == height)
    until(driver, lambda: driver.execute_script("return document.getAnimations().length") == 0)
    name = "{browserName}-{browserVersion}".format(**driver.capabilities)
    print(name, driver.execute_script("return [innerWidth, innerHeight]"))
    if folder := os.environ.get("SCREENSHOTS"):
        driver.save_screenshot(f"{folder}/{name}-{width}.png")
    return driver.execute_script(LAYOUT + "return layoutFaults()")


def test_a_hand_is_played_on_the_socket_and_replayed(driver, server, http):
    driver.get(server.url)
    driver.execute_script(WATCH_FOR_ERRORS)
    find(driver, "[name=name]").send_keys("Zoe")
    find(driver, "form summary").click()
    Select(find(driver, "[name=pace]")).select_by_value("fast")
    hands = find(driver, "[name=max_hands]")
    hands.clear()
    hands.send_keys("1")
    press_until(driver, "[value=now]", ".table")
    press_until(driver, ".prompt .primary", ".playable")
    for size in SIZES:
        assert layout_faults(driver, *size) == [], size
    press_until(driver, ".playable:not(:has(~ .playable))", ".result")

    game_id, token = driver.execute_script("return [location.hash.split('=')[1], history.state.token]")
    view = Game(http, {"game": {"id": game_id}, "seat": 0, "token": token}).view()
    scores = [
        score.get_property("textContent")
        for score in driver.find_elements(By.CSS_SELECTOR, ".final-scores b")
    ]
    assert (view["result"]["reason"], scores) == ("max_hands", [str(team["score"]) for team in view["teams"]])
    press_until(driver, ".result .row button", ".replay")
    assert len(driver.find_elements(By.CSS_SELECTOR, ".replay [data-card]")) == 52
    assert "{game_id}/stream" not in server.output
    assert driver.execute_script("return errors") == []
