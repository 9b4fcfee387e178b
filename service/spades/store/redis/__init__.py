"""The Redis client: finding the masters, and talking to them. It knows no Spades."""
