"""The settings, the wiring of everything below, and the processes that run it."""
