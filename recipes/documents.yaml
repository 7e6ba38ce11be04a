description: x
kinds: {document: 1}
