description: x
kinds: {sign: 1}
