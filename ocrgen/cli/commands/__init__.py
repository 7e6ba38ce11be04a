"""One module for each command or group. Each has `register(app)`, and imports heavy packages late."""
