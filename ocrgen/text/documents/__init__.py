"""Documents as blocks of styled runs, read from Markdown or written by the built-in author."""
