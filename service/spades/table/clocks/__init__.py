"""Deadlines, pauses, lost time and expiry."""
