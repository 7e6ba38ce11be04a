description: Single lines from books, forms, faxes and black-and-white scans.
extends: printed-words
kinds: {line: 1}
lettering:
  size: [20, 36]
  neighbours: 0.12
text:
  tokens: {frequent: 62, rare: 14, vowelled: 5, name: 5, number: 4, code: 1, punctuated: 9, random: 1}
  lines: {phrasebook: 10, address: 5, run: 85}
  cases: {upper: 6, title: 24, lower: 70}
degrade:
  effects:
    rotation: {chance: 0.4, strength: [0, 0.2]}
