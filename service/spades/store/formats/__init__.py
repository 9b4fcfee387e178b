"""What is stored, byte for byte, and must stay readable."""
