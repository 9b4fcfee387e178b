"""What the coach is told of a hand, and what it finds."""
