"""Procedurally painted surfaces, grains, views and props: pure functions of a name and a variant number."""

from .catalogue import GRAINS, PROPS, TEXTURES, VIEWS, paint_grain, paint_prop, paint_texture, paint_view

__all__ = ["GRAINS", "PROPS", "TEXTURES", "VIEWS", "paint_grain", "paint_prop", "paint_texture", "paint_view"]
