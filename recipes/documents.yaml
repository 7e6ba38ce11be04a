description: Pages of reports, journals, newspapers and books, brochures, letters and invoices, with Markdown.
kinds: {document: 1}
