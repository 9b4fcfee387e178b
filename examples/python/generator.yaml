# For openapi-python-client.

# Choices are plain strings that a type checker knows, such as level="expert".
literal_enums: true
# The default hook also applies ruff's fixes, and one of those makes the client fail mypy.
post_hooks: ["ruff format ."]
