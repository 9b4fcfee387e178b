"""The work that follows a change."""
