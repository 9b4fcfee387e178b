"""A game in sentences, for a support desk. They are made from its events, which hold no hidden card."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from spades.rules import events as play
from spades.rules.events import Event
from spades.table import events as around
from spades.table.events import Logged
from spades.table.responses.results import all_who_sat
from spades.table.responses.times import rfc3339
from spades.table.responses.view import table_view
from spades.table.seat import Person, Player
from spades.table.table import Table

_SENTENCES: dict[type[Event], str] = {
    around.GameCreated: "The game is created",
    around.PlayerJoined: "A person takes seat {seat}",
    around.BotSeated: "A bot takes seat {seat}",
    around.PlayerLeft: "The player in seat {seat} leaves",
    around.PlayerRemoved: "The player in seat {seat} is removed",
    around.PlayerResigned: "Seat {seat} resigns",
    around.PlayerErased: "The name and id of a player of seat {seat} are erased",
    around.TokenReissued: "Seat {seat} gets a new token",
    around.TurnTimedOut: "Seat {seat} runs out of time",
    around.AutopilotChanged: "Autopilot goes {enabled} for seat {seat}",
    around.SeatsSwapped: "Seats {seats[0]} and {seats[1]} change places",
    around.RematchOpened: "A rematch is opened: {rematch_id}",
    around.GamePaused: "The game is paused",
    around.GameResumed: "The game goes on",
    around.ClockExtended: "More time is given, after an outage",
    around.MoveUndone: "Seat {seat} takes back the moves from version {undone_version} on",
    around.HostAway: "The host is away, so any player may start",
    around.PauseAsked: "Seat {seat} asks for a pause",
    around.PauseWithdrawn: "Seat {seat} no longer asks for a pause",
    around.ResignationWithdrawn: "Seat {seat} withdraws its resignation",
    around.TimeAdded: "The game is given {seconds} s more",
    around.ScoreAdjusted: "The score of team {team} is adjusted by {points:+}",
    around.GameUnsealed: "The game is unsealed",
    play.HandDealt: "Hand {hand_number} is dealt",
    play.BlindNilDecided: "Seat {seat} {accept} a blind nil",
    play.BlindBidDecided: "Seat {seat} {accept} a blind bid",
    play.BidMade: "Seat {seat} bids {bid}",
    play.CardsPassed: "Seat {seat} passes {count} of its cards",
    play.CardPlayed: "Seat {seat} plays {card}",
    play.TrickWon: "Seat {seat} takes the trick",
    play.HandScored: "Hand {hand_number} is scored: {teams}",
    play.GameFinished: "The game is over ({reason}); winners: {winners}",
}
_MOVERS = {
    "key": "the API key",
    "autopilot": "autopilot",
    "clock": "the clock",
    "claim": "a claim",
    "setup": "the set-up",
}


def story_of(table: Table, log: Iterable[Logged]) -> Iterator[str]:
    shown, made_by = table_view(table, "members"), table.setup.key_name or "an anonymous caller"
    rules = table.setup.rules
    yield f"Game {table.id}: {table.status}, {rules.variant}, {rules.preset} rules, made by {made_by}"
    for seat, player, departure in all_who_sat(table):
        yield f"  Seat {seat}: {_who(player)}{', who has gone' if departure else ''}"
    yield "  Score: " + ", ".join(f"{team.team} {team.score}" for team in shown.teams)
    facts = {
        "Invite code": shown.invite_code,
        "Waiting for": None if shown.turn is None else f"seat {shown.turn} ({shown.action})",
        "Deadline": shown.turn_deadline,
        "Paused until": shown.paused_until and f"{shown.paused_until}, by {shown.paused_by}",
        "Group": shown.group,
        "Starts": shown.starts_at,
        "Ends": shown.ends_at,
        "Sealed": shown.sealed and "yes",
        "Expires": shown.expires_at,
    }
    yield from (f"  {name}: {fact}" for name, fact in facts.items() if fact)
    yield ""
    for logged in log:
        yield f"{logged.version:>5}  {rfc3339(logged.at)}  {sentence_for(logged.event)}"


def sentence_for(event: Event) -> str:
    facts = asdict(event)
    match event:
        case around.AutopilotChanged(enabled=enabled):
            facts["enabled"] = "on" if enabled else "off"
        case play.BlindNilDecided(accept=accept) | play.BlindBidDecided(accept=accept):
            facts["accept"] = "accepts" if accept else "declines"
        case play.HandScored(teams=teams):
            facts["teams"] = ", ".join(f"{line.team} {line.points:+} (now {line.score})" for line in teams)
        case play.GameFinished(winners=winners):
            facts["winners"] = " and ".join(winners) or "none"
    mover = _MOVERS.get(facts.get("by", ""))
    return _SENTENCES[type(event)].format_map(facts) + (f", by {mover}" if mover else "")


def _who(player: Player) -> str:
    notes = [
        "external bot" if player.external else player.kind,
        player.level,
        f"strength {player.strength}" if player.strength else None,
        player.external_id,
        "on autopilot" if isinstance(player, Person) and player.autopilot else None,
    ]
    return f"{player.name or 'erased'} ({', '.join(filter(None, notes))})"
