"""Loading and validating a recipe."""

from ocrgen.recipe.loading import builtin_recipes, load_recipe
from ocrgen.recipe.model import Recipe

__all__ = ["Recipe", "builtin_recipes", "load_recipe"]
