"""All that knows Redis. docs/storage.md describes the keys and the format."""
