"""What printers, time, light and cameras do to text, and whether it can still be read."""
