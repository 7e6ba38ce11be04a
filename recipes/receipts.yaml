description: x
kinds: {receipt: 1}
