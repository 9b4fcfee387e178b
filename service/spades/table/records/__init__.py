"""A game's portable record, and checking one."""
