description: Medicine, food and shipping labels and price tags, with barcodes that scan.
kinds: {label: 1}
