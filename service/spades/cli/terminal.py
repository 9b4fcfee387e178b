"""Writing to a terminal."""

import click


def say(line: str) -> None:
    """A name or a file's text must not reach the terminal as escape codes."""
    click.echo(printable(line))


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text[:600])
