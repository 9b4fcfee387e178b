"""Finding, reading and deleting games."""
