"""Planning a run, resuming it, and spreading it over cores or machines."""
