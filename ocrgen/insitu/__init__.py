"""A real photo to a `Scene`: find its text, erase it, and draw other text in its place."""
