"""What printers, time, light and cameras do to text."""
