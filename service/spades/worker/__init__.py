"""The background half: bots, clocks, expiry, webhooks and the coach. Any number of workers can run."""
