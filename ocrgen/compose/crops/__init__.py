"""Word and line crops."""
