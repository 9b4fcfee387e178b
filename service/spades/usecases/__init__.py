"""What callers can do. Every change is a decision passed through the one loop in changes/tables.py."""
