"""Pauses, outages, banks and moves in any order, against a stopwatch that is kept apart from the clock."""

import random

import pytest

from spades.rules.refusals import Refusal
from spades.table.clocks import pauses, turn_clock
from spades.table.clocks.clock import RECOVERY_MS, Outage
from spades.table.clocks.timers import next_step
from spades.table.play import turns
from tests.support.cards import NOW, new_table, random_move

TURN_MS, BANK_MS = 20_000, 40_000


class Stopwatch:
    """It does what the use cases and the worker do, and counts the time in which the player could move."""

    def __init__(self, seed):
        self.rng, self.now, self.outages = random.Random(seed), NOW, []
        self.table = new_table(turn_seconds=TURN_MS // 1000, bank_seconds=BANK_MS // 1000)
        self.seen = set()
        self.begin_turn()

    def begin_turn(self):
        running = self.table.with_play(pause=None)
        self.allowed, self.bank = turn_clock.deadline(running) - self.now, turn_clock.running_bank(running)
        self.had = self.key_pauses = self.turns_outages = self.agreed_pauses = 0

    def check(self):
        """The time had and the time left add up to what the turn began with, and the promised gains."""
        table = turn_clock.credit(self.table, self.outages, self.now).table
        if not table.pause:
            gain = self.had + turn_clock.deadline(table) - self.now - self.allowed
            assert (
                0 <= gain <= RECOVERY_MS * (self.key_pauses + self.turns_outages + bool(self.agreed_pauses))
            )
            self.seen.add("gain" if gain else "no gain")

    def change(self, decide, stops_the_clock=False):
        table = self.table
        if stops_the_clock or turn_clock.needs_credit_first(table, self.now):
            table = turn_clock.credit(table, self.outages, self.now).table
        try:
            self.table = decide(table).table
        except Refusal as refusal:
            assert refusal.code == "paused"
        if self.table.game != table.game:
            self.begin_turn()

    def wait(self):
        step = next_step(self.table)
        ms = max(min(self.rng.choice((300, 4000, 19_000, 50_000)), step.at - self.now), 0)
        self.now, self.had = self.now + ms, self.had + (0 if self.table.pause else ms)
        if self.now < step.at:
            return
        if (credited := turn_clock.credit(self.table, self.outages, self.now)).events:
            self.table = credited.table
        elif step.kind == "pause_ends":
            self.table = pauses.resume(self.table, self.now).table
        else:
            assert self.had >= self.allowed
            self.seen.add("time-out")
            self.table = self.table.with_person(self.table.turn.seat, missed_turns=0)
            self.change(
                lambda table: turns.bot_move(table, table.turn.seat, random_move(table, self.rng), self.now)
            )

    def outage(self):
        if self.now >= next_step(self.table).at:
            return
        self.outages.append(Outage(self.now, self.now + self.rng.choice((2500, 30_000, 200_000))))
        self.now, self.turns_outages = self.outages[-1].end, self.turns_outages + 1

    def move(self):
        """The bank pays for no more than the time that was had beyond the turn's own."""
        seat, most_spent = self.table.turn.seat, max(self.had - (self.allowed - self.bank), 0)
        bank = self.bank
        self.change(lambda table: turns.human_move(table, seat, random_move(table, self.rng), self.now))
        assert bank - turn_clock.bank_ms(self.table, self.table.person(seat)) <= most_spent

    def key_pauses_it(self):
        self.key_pauses += 1
        self.change(lambda table: pauses.pause_by_key(table, 60, self.now), stops_the_clock=True)

    def players_ask(self):
        self.agreed_pauses += 1
        for seat in self.rng.sample(range(4), self.rng.choice((2, 4, 4))):
            self.change(lambda table, seat=seat: pauses.ask(table, seat, 60, self.now), stops_the_clock=True)

    def someone_resumes(self):
        self.change(
            self.rng.choice(
                [
                    lambda table: pauses.withdraw(table, 0, self.now),
                    lambda table: pauses.resume(table, self.now),
                ]
            )
        )


@pytest.mark.parametrize("seed", range(20))
def test_nobody_loses_time_to_a_pause_or_gains_more_than_is_promised(seed):
    watch = Stopwatch(seed)
    weights = {
        watch.wait: 10,
        watch.outage: 1,
        watch.move: 1,
        watch.key_pauses_it: 1,
        watch.players_ask: 3,
        watch.someone_resumes: 4,
    }
    for step in watch.rng.choices(list(weights), weights.values(), k=400):
        step()
        watch.check()
    assert watch.seen == {"gain", "no gain", "time-out"}
