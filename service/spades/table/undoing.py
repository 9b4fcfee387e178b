"""Taking back a bid or a card, for someone who plays alone with bots."""

from msgspec.structs import replace

from spades.rules.rewinding import earlier_games
from spades.table import autopilot, events, turns
from spades.table.refusals import Forbidden, NothingToUndo
from spades.table.table import Change, Table


def can_undo(table: Table) -> bool:
    # The API key, or a host who opens a seat in the lobby, can bring a second person to such a table.
    return bool(table.checkpoints) and sum(seat.kind == "human" for seat in table.seats) == 1


def undo(table: Table, seat: int, now: int, expected_version: int | None = None) -> Change:
    if not table.setup.undo:
        raise Forbidden("undo")
    turns.refuse_if_moved_on(table, expected_version)
    if table.game is None or not can_undo(table):
        raise NothingToUndo
    *earlier, last = table.checkpoints
    game = next(
        game
        for game in earlier_games(table.setup.rules, table.game)
        if (game.turn, len(game.hand.played)) == ((seat, last.action), last.cards_played)
    )
    table = replace(
        table.with_new_clock(now),
        game=replace(game, last_trick=last.last_trick),
        seats=tuple(replace(each, bot_moves=n) for each, n in zip(table.seats, last.bot_moves, strict=True)),
        checkpoints=tuple(earlier),
        undos=table.undos + 1,
    )
    return autopilot.choose(table, seat, False, now).preceded_by(events.MoveUndone(seat, last.version))
