"""`spades verify`: checking a game's record, with no server."""

import json
from collections.abc import Iterator
from typing import IO

import click
import msgspec

from spades.cli.terminal import printable, say
from spades.table.records.audit import Discrepancy, audit
from spades.table.records.limits import sizes_in
from spades.table.records.record import FORMAT, FORMAT_VERSIONS, Record

MAX_BYTES = 16 * 1024 * 1024
_HOW = "Save the answer of GET /v1/games/{id}/record, and use that."


class NotARecord(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: IO[bytes]) -> None:
    """Replay a game's record: check its seed, and each deal, move and score.

    FILE is the answer of GET /v1/games/{id}/record, or - for standard input. The exit status is 0 if all
    is well, 1 if something is wrong, and 2 if FILE can't be read as a record.
    """
    try:
        record = read_record(file.read(MAX_BYTES + 1))
        scored_the_old_way = audit(record)
    except MemoryError:
        raise NotARecord("Memory ran out while this file was being read, so nothing was checked.") from None
    except Discrepancy as wrong:
        say(f"Wrong: {wrong}.")
        raise SystemExit(1) from None
    for line in _findings(record, scored_the_old_way):
        say(line)


def read_record(raw: bytes) -> Record:
    if len(raw) > MAX_BYTES:
        raise NotARecord(f"This file is over 16 MiB, far more than any record. {_HOW}")
    try:
        document = json.loads(raw)
    except json.JSONDecodeError as error:
        raise NotARecord(f"This is not JSON (line {error.lineno}: {error.msg}). {_HOW}") from None
    except UnicodeDecodeError:
        raise NotARecord(f"This is not JSON text in UTF-8 or UTF-16. {_HOW}") from None
    except (ValueError, RecursionError):
        raise NotARecord(f"This has a longer number, or deeper nesting, than any record. {_HOW}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise NotARecord(f"This is JSON, but not the record of a game. {_HOW}")
    if isinstance(version := document.get("format_version"), int) and version not in FORMAT_VERSIONS:
        raise NotARecord(f"This record has format_version {version}. Upgrade spades to read it.")
    try:
        document.pop("metadata", None)  # the creator's own, with no bearing on the game
        record = msgspec.convert(document, Record)
        msgspec.json.encode(record)  # refuses the lone surrogates that Python's parser lets in
    except (msgspec.ValidationError, UnicodeError) as error:
        raise NotARecord(printable(f"This record is damaged: {error}.")) from None
    for what, size, limit in sizes_in(record):
        if size > limit:
            raise NotARecord(f"This is no game's record: it has more than {limit} {what}.")
    return record


def _findings(record: Record, scored_the_old_way: list[int]) -> Iterator[str]:
    count = len(record.hands)
    yield f"OK: every move and score of the {count} finished hand{'s' * (count != 1)} follows the rules."
    for number in scored_the_old_way:
        yield f"Hand {number} was scored as before release 1.3, where a 0 with no stake counted as a nil."
    if record.seed is None:
        yield "Not checked: the shuffle. The seed is shown only once the game is over."
    else:
        yield f"The seed matches the hash {record.seed_hash}, and gives every shuffled deal."
        yield "Compare that hash, the rules and the entropy with what the table showed at the first deal."
    if record.preset_hands:
        yield f"Not checked: the deals up to hand {record.preset_hands}. The game's creator fixed them."
    for each in record.resignations or ():
        yield f"Not checked: that team {each.team} resigned in hand {each.hand_number}."
    for change in record.adjustments or ():
        yield f"Not checked: why team {change.team} was given {change.points:+} in hand {change.hand_number}."
    if record.preset_seed:
        yield "The game's creator chose the seed, and so knew the deals."
    if record.start:
        yield "The game began at a position that its creator chose."
    if record.undos:
        yield f"Moves were taken back: {record.undos}. Only those that stood are checked."
    if record.unfinished_hand and not record.unfinished_hand.deal:
        yield f"Hand {record.unfinished_hand.number} is unfinished: only what the whole table saw is checked."
    if record.result and not record.result.winners:
        yield f"Result: no winner ({record.result.reason})."
    elif record.result:
        *others, last = record.result.winners
        winners = f"teams {', '.join(others)} and {last}" if others else f"team {last}"
        yield f"Result: won by {winners} ({record.result.reason})."
