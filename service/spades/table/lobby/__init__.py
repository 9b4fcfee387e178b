"""Who sits where, before the deal and after it."""
