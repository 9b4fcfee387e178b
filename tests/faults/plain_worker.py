"""`spades worker`, less the seconds of CPU spent on the expert bot at each start. `normal` covers for it."""

import sys

from spades.bots.roster import Roster
from spades.cli.main import main

PLAIN_WORKER = [sys.executable, __file__]

if __name__ == "__main__":
    Roster.warm_up = lambda _: None
    main()
