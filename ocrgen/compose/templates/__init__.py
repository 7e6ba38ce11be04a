"""The template engine: a YAML layout tree is bound to content once, then laid out in each language."""
