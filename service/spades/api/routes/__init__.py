"""The routes, a file for each tag of the spec."""
