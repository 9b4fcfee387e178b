"""The standings of a duplicate event. A pair is compared only with those who held the same cards."""

from itertools import permutations
from typing import Any

DIRECTIONS = ("north_south", "east_west")


def standings(tables: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """A table counts as soon as it has finished, against the others that have finished its board."""
    finished = [table for table in tables if table["is_finished"]]
    by_direction = {}
    for direction in DIRECTIONS:
        points = dict.fromkeys((table[direction] for table in tables), 0.0)
        for ours, theirs in permutations(finished, 2):
            if ours["board"] == theirs["board"]:
                points[ours[direction]] += _against(ours, theirs, direction)
        ranked = sorted(points, key=lambda pair: (-points[pair], pair))
        by_direction[direction] = [{"pair": pair.split(), "match_points": points[pair]} for pair in ranked]
    return by_direction


def _against(ours: dict[str, Any], theirs: dict[str, Any], direction: str) -> float:
    """A pair that gave the board up is behind all others. One that could not play it ties with them."""
    if ours[f"{direction}_lost"] or theirs[f"{direction}_lost"]:
        return 0 if ours[f"{direction}_lost"] else 1
    our_score, their_score = ours[f"{direction}_score"], theirs[f"{direction}_score"]
    if our_score is None or their_score is None or our_score == their_score:
        return 0.5
    return 1 if our_score > their_score else 0
