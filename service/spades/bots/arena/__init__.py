"""Matches between bots in one process, to measure them."""
