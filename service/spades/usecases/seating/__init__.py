"""StartPosition tables, and filling their seats."""
