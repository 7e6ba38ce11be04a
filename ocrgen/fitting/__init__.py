"""Fitting a recipe to example crops: their text, their look, and a page that compares the two."""
