# A price card.
kind: street
content: product
stock: card
palette: [sale, print, chalk]
size: 40
width: [5, 7]
layout:
  font: [sans+text, sans+condensed]
  weight: [500, 800]
  align: [center, start]
  pad: 0.3
  stack:
    - {text: name, role: title, size: 0.8, case: [none, upper], leading: 1.05, lines: 2}
    - {text: price, role: price, font: [sans+heavy, sans+condensed], size: [1.2, 1.7], weight: 900, colour: [accent, ink], align: [center, end], leading: 1.1, lines: 1}
