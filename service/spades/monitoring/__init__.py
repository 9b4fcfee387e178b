"""Logs and metrics, for every layer that does I/O."""
