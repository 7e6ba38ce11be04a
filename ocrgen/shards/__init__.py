"""Writing, reading and checking datasets."""
