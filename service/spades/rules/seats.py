"""Who sits where: seats 0 to 3 clockwise, partners facing each other."""

SEATS = range(4)
TEAMS = ("A", "B")


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def team_of(seat: int) -> int:
    return seat % 2


def seats_of(team: int) -> tuple[int, int]:
    return team, team + 2


def clockwise_from(seat: int) -> tuple[int, ...]:
    """
    >>> clockwise_from(2)
    (2, 3, 0, 1)
    """
    return (0, 1, 2, 3, 0, 1, 2)[seat : seat + 4]
