"""The bodies of the director's calls."""

from spades.api.schemas.fields import Items, Request, choice, whole
from spades.api.schemas.requests.common import MOST_SEATS, WEEK_SECONDS

_TEAMS = ("A", "B", "C", "D")


class PauseRequest(Request):
    seconds = whole(
        1,
        WEEK_SECONDS,
        "For the API key, an hour unless set. For a player, `grace_seconds`, and a day at most.",
    )


class AddTimeRequest(Request):
    seconds = whole(1, 86_400, "How much later the game ends.", required=True)


class AdjustmentRequest(Request):
    team = choice(_TEAMS, "Whose score to change.", required=True)
    points = whole(-2000, 2000, "What to add; a penalty is negative.", required=True)


class ForfeitRequest(Request):
    teams = Items(choice(_TEAMS, "A team."), 1, MOST_SEATS, "The teams that forfeit.", required=True)
