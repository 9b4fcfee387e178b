"""The `expert` bot, which searches. Importing `search` imports numba, so only the roster does that."""
