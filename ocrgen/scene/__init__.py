"""Template and content to a `Scene`, the painter that draws one, and the labeller that describes it."""
