description: A mix of every kind of scene.
kinds: {sign: 4, receipt: 2, document: 2}
negatives: 0.01
