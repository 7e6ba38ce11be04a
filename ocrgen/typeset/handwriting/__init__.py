"""Handwriting: glyphs are traced to their centre lines, varied by a writer's hand, and drawn with a pen."""
