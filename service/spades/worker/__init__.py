"""The background half: bots, clocks, expiry and webhooks. Any number of workers can run at once."""
