description: Till receipts that add up, on thermal paper, with their fields as JSON.
kinds: {receipt: 1}
