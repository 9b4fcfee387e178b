"""The commands, and the wiring of everything below from the settings."""
