"""Plays a whole game with three bots: `python play.py [URL]`. Generate the client first: docs/clients.md."""

import os
import sys
from typing import TypeVar

import httpx
from retries import SafeRetries
from spades_client import AuthenticatedClient
from spades_client.api.games import create_game
from spades_client.api.live import get_view
from spades_client.api.play import make_bid, play_card
from spades_client.models import BidRequest, CreateGameRequest, PlayRequest, Problem, RulesRequest, SeatView

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
WAIT_SECONDS = 25

Answer = TypeVar("Answer")


def connect(token: str) -> AuthenticatedClient:
    """An empty token is no credential."""
    return AuthenticatedClient(
        URL,
        token,
        prefix="Bearer" if token else "",
        timeout=httpx.Timeout(WAIT_SECONDS + 10),
        httpx_args={"transport": SafeRetries()},
    )


def ok(answer: Answer | Problem | None) -> Answer:
    if isinstance(answer, Problem):
        sys.exit(f"{answer.code}: {answer.detail}")
    if answer is None:
        sys.exit(f"{URL} gave an answer that is not in the spec.")
    return answer


def move(me: AuthenticatedClient, view: SeatView) -> SeatView:
    """The view lists what is legal, so a client needs no rules. Your strategy goes here."""
    if view.action == "bid":
        bid = 3 if 3 in view.legal_bids else view.legal_bids[0]
        return ok(make_bid.sync(view.id, client=me, body=BidRequest(bid=bid)))
    return ok(play_card.sync(view.id, client=me, body=PlayRequest(card=view.legal_cards[0])))


def main() -> None:
    with connect(os.environ.get("API_KEY", "")) as creator:
        request = CreateGameRequest(rules=RulesRequest(target_score=300))
        created = ok(create_game.sync(client=creator, body=request))

    with connect(created.players[0].token) as me:
        while True:
            # Answers as soon as it is our turn, or the game is over.
            view = ok(get_view.sync(created.game.id, client=me, wait=WAIT_SECONDS))
            if view.result:
                break
            if view.turn == view.seat:
                move(me, view)

    scores = ", ".join(f"{team.team} {team.score}" for team in view.teams)
    print(f"Game {view.id} won by {' and '.join(view.result.winners)}: {scores}")


if __name__ == "__main__":
    main()
