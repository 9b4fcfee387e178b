"""Someone at the browser table, and all that their page logs and asks for."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import Game
from tests.support.processes import PATIENCE_SECONDS

PATIENCE_MS = 1000 * PATIENCE_SECONDS
# Chromium warns when a player moves on before their socket has opened.
LEFT_EARLY = "WebSocket is closed before the connection is established"


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.requests = [], []
        # A pattern for the console's words about a failed request that the test itself brings about.
        self.expected_failure = None
        page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("dialog", lambda alert: (self.errors.append(f"alert: {alert.message}"), alert.dismiss()))
        page.on("request", lambda request: self.requests.append(request))

    def faults(self):
        for error in self.errors:
            if LEFT_EARLY not in error and not (
                self.expected_failure and re.search(self.expected_failure, error)
            ):
                yield error
        for request in self.requests:
            if not request.url.startswith(self.url + "/"):
                yield f"an outside request: {request.url}"
            if request.method == "POST" and "idempotency-key" not in request.headers:
                yield f"no Idempotency-Key: {request.url}"

    def arrive(self, name, link=None):
        self.page.goto(link or self.url)
        self.page.get_by_label("Your name").fill(name)

    def sit(self, game, seat=0):
        """Opens a game that was made through the API, as if this browser had a seat in it."""
        as_host = {"hostToken": game.host} if game.host else {}
        kept = json.dumps([{"gameId": game.id, "token": game.tokens[seat]} | as_host])
        self.page.add_init_script(f"localStorage['spades.games'] ??= {json.dumps(kept)}")
        if self.page.url.startswith(self.url):
            # A change of the fragment alone loads no page, so the seat would not be stored.
            self.page.reload()
        self.page.goto(f"{self.url}/#game={game.id}")

    def game(self, http):
        """This tab's game, with its token as that of seat 0."""
        self.page.wait_for_url(re.compile("#game="))
        game_id, token = self.page.evaluate("[location.hash.match(/=([^&]+)/)[1], history.state.token]")
        return Game(http, {"game": {"id": game_id}, "seat": 0, "token": token})

    def invite_link(self):
        return self.page.get_by_label("Invite link").input_value()

    def search_with(self, **changes):
        """Changes the page's searches on their way. A null field is one left out."""
        self.page.route(
            "**/quick-match", lambda route: route.continue_(post_data=route.request.post_data_json | changes)
        )

    def search_without_bots(self):
        """They would end the lobby under a slow test."""
        self.search_with(bots_after_seconds=None)

    def block_sockets(self):
        """As a proxy does that knows no WebSocket."""
        self.page.route_web_socket("**/socket?*", lambda socket: socket.close())

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def bid(self, number):
        self.press(str(number), f"Bid {number}?")

    def confirm(self, name):
        self.page.get_by_role("dialog", name=name).get_by_role("button", name=name).click()

    def is_asked(self, text):
        expect(self.page.get_by_role("dialog").last).to_contain_text(text)

    def is_told(self, text):
        expect(self.page.locator("#notice")).to_contain_text(text)

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_have_text(text)

    def sees_cards(self, selector, cards):
        shown = self.page.locator(f"{selector} [data-card]")
        expect(shown).to_have_count(len(cards))
        assert shown.evaluate_all("cards => cards.map(card => card.dataset.card)") == list(cards)

    def play_a_card(self):
        self.page.locator(".playable").last.click()
