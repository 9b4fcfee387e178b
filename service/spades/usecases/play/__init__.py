"""Moves, by people and by the service."""
