description: Single handwritten lines, with a word struck out or put in now and then.
extends: handwritten-words
kinds: {line: 1}
lettering:
  size: [28, 44]
text:
  tokens: {running: 66, frequent: 14, rare: 6, name: 3, number: 3, price: 0.5, punctuated: 8}
degrade:
  effects:
    rotation: {chance: 0.5, strength: [0, 0.12]}
