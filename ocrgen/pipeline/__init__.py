"""Preparing a recipe, and making sample *i* of it."""
