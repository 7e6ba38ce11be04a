description: A mix of every kind of scene.
kinds: {sign: 12, street: 6, document: 20, receipt: 12, menu: 8, label: 10, poster: 7, handwriting: 6, form: 6, table: 7, postcard: 3, formula: 3}
negatives: 0.01
