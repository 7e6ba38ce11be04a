"""Loading and validating a recipe."""

from ocrgen.recipe.loading import RecipeSource, builtin_recipes, load_recipe
from ocrgen.recipe.model import Recipe

__all__ = ["Recipe", "RecipeSource", "builtin_recipes", "load_recipe"]
