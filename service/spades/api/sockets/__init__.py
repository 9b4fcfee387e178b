"""The WebSocket: a second door onto the same use cases as the HTTP routes."""
