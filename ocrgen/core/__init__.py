"""Data types, geometry, Unicode, seeds, the cache and errors: what every other package stands on."""
