"""Spades as an HTTP service. The HTTP API and the commands are public; these modules are not."""
