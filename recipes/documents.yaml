description: Pages of papers, books, exams, newspapers, reports, slides and letters, or of your Markdown.
kinds: {document: 1}
