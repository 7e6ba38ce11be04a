"""Fonts, shaping, line layout and ink."""
