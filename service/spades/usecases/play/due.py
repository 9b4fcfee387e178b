"""When a game's time comes: bots fill the lobby, a bot moves, a pause ends, or the game expires."""

from collections.abc import Callable

from spades.bots.position import Position, position_of
from spades.monitoring.metrics import MOVES
from spades.rules.moves import Move
from spades.store.channels import Channels
from spades.store.games import Games
from spades.store.health.uptime import BEAT_MS, SILENCE_MS
from spades.table.clocks import deadlines, outages, pauses
from spades.table.clocks.retention import has_expired
from spades.table.lobby import absences, matching
from spades.table.play import turns
from spades.table.refusals import NotFound, StaleVersion, TooEarly
from spades.table.seat import Skill
from spades.table.table import Change, Table
from spades.usecases.changes.tables import Decide, Tables
from spades.usecases.games.deleting import Deleting
from spades.usecases.play.lost_time import LostTime

Choose = Callable[[Skill, Position], Move]

_BOT_MOVES = MOVES.labels("bot")
# As many as can come between two turns of one person.
_MOST_MOVES = 6
_SOON_MS = BEAT_MS // 5


class NothingDue(Exception):
    """The game is gone, or waits only for a person."""


class DueGames:
    def __init__(
        self, games: Games, tables: Tables, deleting: Deleting, lost_time: LostTime, channels: Channels
    ) -> None:
        self._channels = channels
        self._games, self._tables, self._deleting, self._lost_time = games, tables, deleting, lost_time

    def attend(self, game_id: str, choose: Choose) -> int | None:
        """Does what is due, which schedules what comes next; or gives the milliseconds to wait for it."""
        snapshot, now = self._games.load(game_id).snapshot, self._games.now(game_id)
        if snapshot is None or (due := deadlines.next_due(table := snapshot.table)) is None:
            raise NothingDue
        if due.at > now:
            return due.at - now
        try:
            if has_expired(table, now):
                self._deleting.expire(game_id)
            elif deadline := outages.player_deadline(table):
                return self._call_time(table, deadline, now, choose)
            elif table.turn:
                self._move(table, choose)
            else:
                return self._tend_lobby(table, now)
        except TooEarly:
            return _SOON_MS
        except (StaleVersion, NotFound):
            pass
        return None

    def pack_log(self, game_id: str) -> None:
        self._tables.pack_log(game_id)

    def _tend_lobby(self, seen: Table, now: int) -> int | None:
        """Those who have gone go first, so that no bots are dealt in with them."""
        outage_ends = [
            loss.end for loss in self._lost_time.at(seen, now)[1] if isinstance(loss, outages.Outage)
        ]
        sightings = absences.Sightings(self._channels.last_connected(seen.id), max(outage_ends, default=0))
        now = self._games.now(seen.id)

        def tend(table: Table, at: int) -> Change:
            if table.status != "waiting":
                raise StaleVersion
            at = max(at, now)
            change = absences.give_up_on_the_absent(matching.release_holds(table, at), sightings, at)
            return change.followed_by(absences.deal_if_due(change.table, sightings, at))

        if tend(seen, now).table is not seen:
            self._tables.change(seen.id, tend)
            return None
        times = (deadlines.lobby_due_at(seen), absences.next_look_at(seen, sightings, now))
        return min((at for at in times if at and at > now), default=now) - now

    def _call_time(self, table: Table, deadline: int, now: int, choose: Choose) -> int | None:
        """A person's time is up only once an API is known to have been there until the end of it."""
        last_beat, known = self._lost_time.at(table, now)
        if last_beat < deadline:
            return SILENCE_MS if now - last_beat > SILENCE_MS else _SOON_MS
        if outages.make_up_for(known, table, now):
            self._change(table, lambda table, now: outages.make_up_for(known, table, now) or Change(table))
        elif table.paused_until:
            self._change(table, pauses.run_out)
        elif table.turn:
            self._move(table, choose)
        return None

    def _move(self, seen: Table, choose: Choose) -> None:
        """The quick bots that follow share its commit. After a conflict, no bot has to think again."""
        moves, made = [_choice(seen, choose)], 0

        def decide(table: Table, now: int) -> Change:
            nonlocal made
            change, made = Change(table), 0
            while made == 0 or (made < _MOST_MOVES and _follows_at_once(change, now)):
                if made == len(moves):
                    moves.append(_choice(change.table, choose))
                seat, move = moves[made]
                change, made = change.followed_by(turns.bot_move(change.table, seat, move, now)), made + 1
            return change

        self._change(seen, decide)
        _BOT_MOVES.inc(made)

    def _change(self, seen: Table, decide: Decide) -> None:
        """What was due holds as long as its position and its time do, whatever else has changed meanwhile."""

        def if_still_due(table: Table, now: int) -> Change:
            # Otherwise, whoever changed the game has scheduled what comes next.
            if _what_is_due(table) != _what_is_due(seen):
                raise StaleVersion
            # A reply that was slow to be read sets this process's idea of the time back a little.
            if now < (outages.player_deadline(table) or 0):
                raise TooEarly
            return decide(table, now)

        self._tables.change(seen.id, if_still_due)


def _choice(table: Table, choose: Choose) -> tuple[int, Move]:
    assert table.turn
    seat = table.turn.seat
    return seat, choose(table.seats[seat].skill, position_of(table, seat))


def _follows_at_once(change: Change, now: int) -> bool:
    """Not for a person's seat, where an undo must know the move's version; nor in the next hand."""
    table, turn = change.table, change.table.turn
    if turn is None or change.finished_hand or table.seats[turn.seat].kind != "bot":
        return False
    return deadlines.bots_act_at(table) == now and not deadlines.awaits_a_search(table)


def _what_is_due(table: Table) -> object:
    return table.game, deadlines.bots_act_at(table), outages.player_deadline(table)
