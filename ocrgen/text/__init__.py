"""What is written, and its translation."""
