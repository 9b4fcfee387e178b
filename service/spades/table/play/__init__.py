"""Turns, and what a player can do besides."""
