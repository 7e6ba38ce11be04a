"""Content to a `Scene`. Each kind of scene has a composer, which `registry` names."""
