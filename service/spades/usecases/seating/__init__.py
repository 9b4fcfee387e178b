"""Opening tables, and filling their seats."""
