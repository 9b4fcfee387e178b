"""What callers can do, each as a decision passed through the one loop in changes/tables.py."""
