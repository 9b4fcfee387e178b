"""`spades review`: the coach's review of a game's record, with no server."""

import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import IO

import click
from msgspec import ValidationError

from spades.cli.terminal import printable, say
from spades.cli.verify import MAX_BYTES, read_record
from spades.rules.events import HandScored
from spades.rules.moves import Move
from spades.table.coaching.choices import chosen_by_hand, log_in
from spades.table.coaching.findings import FLAGGED_PERCENT, Decision, Review, Subject
from spades.table.events import Logged
from spades.table.records.audit import Discrepancy, audit
from spades.table.records.record import Record


@click.command(short_help="Say what each decision in a game's record cost, and why.")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--seat", "seats", type=click.IntRange(0, 3), multiple=True, help="Only this seat, even a bot's."
)
@click.option("--hand", "hands", type=click.IntRange(1), multiple=True, help="Only this hand.")
@click.option("--all", "shows_all", is_flag=True, help="List the good decisions too.")
@click.option(
    "--language", type=click.Choice(["en", "fr"], case_sensitive=False), default="en", help="Of the reasons."
)
def review(
    file: IO[bytes], seats: Sequence[int], hands: Sequence[int], shows_all: bool, language: str
) -> None:
    """Review the people's bids and cards in a game's record, by what each of them could see.

    FILE is the answer of GET /v1/games/{id}/record, or - for standard input. Without ?with=events, the
    moves that a bot made for a person are reviewed too. --seat and --hand can be repeated.
    """
    record = read_record(file.read(MAX_BYTES + 1))
    try:
        audit(record)
    except Discrepancy as wrong:
        raise click.ClickException(printable(f"This record does not replay: {wrong}.")) from None
    subjects = _subjects(record, seats, hands)
    try:
        log = log_in(record.events or [])
    except ValidationError as error:
        raise click.ClickException(printable(f"This record's events are damaged: {error}.")) from None

    click.echo("Loading the coach. The first time, it takes some seconds to compile.", err=True)
    from spades.coach.review import review_hand

    with click.progressbar(subjects, label="Reviewing", show_pos=True, file=sys.stderr) as progress:
        reviews = [review_hand(record, subject, _chosen(record, log, subject)) for subject in progress]
    for line in _report(record, reviews, shows_all, language):
        say(line)


def _subjects(record: Record, seats: Sequence[int], hands: Sequence[int]) -> list[Subject]:
    from spades.coach.positions import seats_in

    finished = range(1, len(record.hands) + 1)
    if not finished:
        raise click.ClickException("This game has no finished hand yet, so there is nothing to review.")
    if max(hands, default=1) not in finished:
        raise click.BadParameter(f"the last finished hand is {finished[-1]}.", param_hint="--hand")
    if max(seats, default=0) >= len(record.seats):
        raise click.BadParameter(f"this game's seats are 0 to {len(record.seats) - 1}.", param_hint="--seat")
    subjects = [
        Subject(number, seat)
        for number in sorted(set(hands or finished))
        for seat, player in enumerate(seats_in(record, number))
        if (seat in seats if seats else player.kind == "human")
    ]
    if not subjects:
        raise click.ClickException("Only bots played these hands. Choose one to review with --seat.")
    return subjects


def _chosen(record: Record, log: list[Logged], subject: Subject) -> set[Move] | None:
    """None for all the seat's moves: with no log, or where a bot is asked about."""
    from spades.coach.positions import seats_in

    number, seat, _ = subject
    if not log or seats_in(record, number)[seat].kind != "human":
        return None
    in_time = takewhile(
        lambda each: not (isinstance(each.event, HandScored) and each.event.hand_number == number), log
    )
    return chosen_by_hand(in_time, number, seat)


def _report(record: Record, reviews: Sequence[Review], shows_all: bool, language: str) -> Iterator[str]:
    from spades.api.coaching import in_words, why_of
    from spades.coach.positions import seats_in

    for each in reviews:
        number, seat, _ = each.subject
        name = seats_in(record, number)[seat].name
        yield f"Hand {number}, seat {seat}{f' ({name})' if name else ''}: {_total([each])}"
        for decision in each.decisions:
            if not (decision.is_flagged or shows_all):
                continue
            yield f"  {_summary(decision, record.rules.get('nil_points') != 0)}"
            if decision.reason:
                yield f"      {in_words(why_of(decision.reason), language)}"
    yield ""
    for seat in sorted({each.subject.seat for each in reviews}):
        own = [each for each in reviews if each.subject.seat == seat]
        yield f"Seat {seat}, {_count(len(own), 'hand')}: {_total(own)}"
    if not record.events:
        yield (
            "This record has no events, so any move that a bot made for a person is counted as theirs. "
            "To leave those out, fetch the record with ?with=events."
        )
    yield "Points are averages over the deals that a seat could not tell apart. One game is no skill rating."


def _summary(decision: Decision, has_nil: bool) -> str:
    what = "Bid" if decision.trick_number is None else f"Trick {decision.trick_number}:"
    made, best = ("nil" if move == 0 and has_nil else move for move in (decision.made, decision.best))
    losses = [_count(decision.points_lost, "point")] * (decision.points_lost > 0)
    if (decision.win_chance_lost or 0) >= (FLAGGED_PERCENT if losses else 1):
        losses.append(f"{decision.win_chance_lost}% of a win")
    cost = f", {' and '.join(losses)} behind {best}" if losses else ""
    return f"{what} {made}, {decision.grade}{cost}"


def _total(reviews: Sequence[Review]) -> str:
    lost, decisions = sum(each.points_lost for each in reviews), sum(len(each.decisions) for each in reviews)
    return f"{_count(lost, 'point')} lost in {_count(decisions, 'decision')}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
