"""Marshmallow schemas: they check every request, and are the source of the spec."""
