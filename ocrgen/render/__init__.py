"""A scene to pixels: the painter, the compositor and the camera."""
