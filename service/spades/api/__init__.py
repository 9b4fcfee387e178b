"""The HTTP API and the browser table."""
