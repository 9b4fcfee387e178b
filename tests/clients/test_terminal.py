"""The terminal client of docs/apps.md, on the packed package, played as a person would."""

import json
import re
import subprocess

import pytest

from tests.clients.lossy_proxy import WITH_SILENCE, LossyProxy
from tests.clients.running import NODE, whole_log
from tests.clients.socket_proxy import BROKEN, LOST_ANSWER, LOST_MOVE, SILENT, SocketProxy
from tests.support.client import BOT, HUMAN, OPEN, Client, ok
from tests.support.processes import ROOT, Spades, eventually

pytestmark = pytest.mark.slow

SOURCE = re.search(r"```js\n(.*?)```", (ROOT / "docs" / "apps.md").read_text(), re.DOTALL)[1]
MOVES = ("bid_made", "card_played")


class Terminal(subprocess.Popen):
    def __init__(self, program, folder, *arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        super().__init__([*NODE.split(), program, *arguments], cwd=folder, text=True, **pipes)
        self.folder, self.shown, self.typed = folder, [], []

    def prompt(self):
        """The next question and its choices, or None at the end."""
        for line in self.stdout:
            self.shown.append(line.strip())
            if asked := re.fullmatch(r"(.+)\? \[(.+)\]\n", line):
                self.seat = json.loads((self.folder / "seat.json").read_text())
                return asked[1], asked[2].split()
        return None

    def type(self, text):
        print(text, file=self.stdin, flush=True)

    def play(self, turns=10_000):
        while len(self.typed) < turns and (asked := self.prompt()):
            question, choices = asked
            count = int(question.split()[1]) if question.startswith("pass") else 1
            self.typed.append("3" if "3" in choices else " ".join(choices[:count]))
            self.type(self.typed[-1])

    def __exit__(self, *failure):
        self.kill()
        super().__exit__(*failure)


@pytest.fixture
def terminal(project, tmp_path):
    (project / "play.js").write_text(SOURCE)
    return lambda *arguments: Terminal(project / "play.js", tmp_path, *arguments)


def check_whole_game(player, http, typed):
    """Each move that was typed was made once, and the game was played to its end. Gives the log."""
    assert player.wait() == 0, player.shown[-20:]
    log = whole_log(http, player.seat["gameId"], player.seat["token"])
    mine = [event for event in log if event["type"] in MOVES and event["seat"] == 0]
    assert [(str(event.get("bid", event.get("card"))), event["by"]) for event in mine] == [
        (move, "player") for move in typed
    ]
    assert player.shown[-1] == f"Won by {' and '.join(log[-1]['winners'])}"
    assert not (player.folder / "seat.json").exists()
    return log


def check_each_card_was_shown_once(player, log):
    played = [f"Seat {event['seat']} plays {event['card']}" for event in log if "card" in event]
    assert [line for line in player.shown if " plays " in line] == played


def test_it_is_at_most_40_lines():
    assert len(SOURCE.splitlines()) <= 40
    assert max(map(len, SOURCE.splitlines())) <= 110


def play_a_hand(terminal, proxy, http):
    game = http.create([OPEN, BOT, BOT, BOT], rules={"max_hands": 1})
    with terminal(proxy.url, game.invite_code) as player:
        player.play()
        check_each_card_was_shown_once(player, check_whole_game(player, http, player.typed))


# At most two of each game's sockets break, since after a third the library would turn to HTTP.
@pytest.mark.parametrize(
    ("faults", "cuts"),
    [
        ([LOST_ANSWER, 503, LOST_MOVE], {}),
        ([SILENT, 429, LOST_ANSWER], {}),
        ([1012, 4503], {}),
        ([4429, 4401], {}),
        ([1000, 4999], {}),
        ([], {5: BROKEN, 10: SILENT}),
    ],
)
def test_it_plays_on_sockets_that_fail(terminal, server, http, faults, cuts):
    with SocketProxy(server.url, dict(enumerate(faults)), {}, cuts) as proxy:
        play_a_hand(terminal, proxy, http)
    assert len(proxy.moves) >= len(faults)
    assert proxy.connections >= 3


def test_it_turns_to_http_when_every_socket_closes_at_its_first_move(terminal, server, http):
    with SocketProxy(server.url, dict.fromkeys(range(100), 1002)) as proxy:
        play_a_hand(terminal, proxy, http)
    assert proxy.connections < 10  # of 14 moves


def test_it_plays_a_whole_game_with_no_socket_and_no_stream_although_answers_get_lost(terminal, server, http):
    with LossyProxy(server.url, WITH_SILENCE) as proxy, terminal(proxy.url) as player:
        player.play()
        check_each_card_was_shown_once(player, check_whole_game(player, http, player.typed))
    assert proxy.seen == {"faults": len(WITH_SILENCE), "replays": len(WITH_SILENCE)}


def test_it_goes_on_after_it_is_killed_and_after_the_service_is(terminal, tmp_path):
    with Spades("serve", tmp_path / "serve") as spades, Client(spades.ready().url) as http:
        with terminal(spades.url) as killed:
            killed.play(3)
            asked = killed.prompt()
        with terminal(spades.url) as player:
            assert player.prompt() == asked
            spades.kill()
            player.type(card := asked[1][0])
            assert player.stdout.readline() == "Reconnecting…\n"
            spades.start().ready()
            # On a slow machine the move is given up, and asked for again.
            if player.prompt() == asked:
                player.type(card)
                player.prompt()
            player.type("a slip")
            player.play()
            check_whole_game(player, http, [*killed.typed, card, *player.typed])


def test_it_joins_a_friend_and_knows_blind_nils_and_passes(terminal, server, http):
    rules = {"preset": "custom", "blind_nil": "always", "blind_nil_pass": 2, "max_hands": 1}
    game = http.create([OPEN, BOT, BOT, BOT], rules=rules)
    with terminal(server.url, game.invite_code) as player:
        player.play()
        assert player.wait() == 0, player.shown
    mine = [event["type"] for event in game.events() if event.get("by") == "player"]
    assert mine == ["blind_nil_decided", "bid_made", "cards_passed", *["card_played"] * 13]


def test_it_joins_late_waits_for_the_next_deal_and_plays_on(terminal, server, http):
    game = http.create([HUMAN, BOT, BOT, BOT], late_join=True, rules={"max_hands": 2})
    with terminal(server.url, game.invite_code) as player:
        eventually(lambda: game.table()["seats"][1]["kind"] == "human")
        ok(game.autopilot(0, True))
        player.play()
        assert player.wait() == 0, player.shown
    assert len(player.typed) == 14
    movers = [event["by"] for event in game.events() if event["type"] in MOVES and event["seat"] == 1]
    assert movers == ["bot"] * 14 + ["player"] * 14


def test_it_forgets_a_seat_whose_token_has_ended(terminal, server, http, tmp_path):
    with terminal(server.url) as player:
        player.prompt()
        ok(http.post(f"/v1/games/{player.seat['gameId']}/leave", token=player.seat["token"]), 204)
        player.type("3")
        player.play()
        assert player.wait() == 0, player.shown
    assert (
        player.shown[-1]
        == http.get(f"/v1/games/{player.seat['gameId']}", player.seat["token"]).json()["detail"]
    )
    assert not (tmp_path / "seat.json").exists()
