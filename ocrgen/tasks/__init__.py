"""Questions whose answers come from a sample's labels alone."""
