"""A real photo to a `Scene`: find its text, erase it, and letter other text in its place."""
