"""Pages of documents: a generated layout, through which the parts of a document flow."""
