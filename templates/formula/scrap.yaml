# One written formula, cut out of a scan. In a photo, a finger would often hide part of its only word.
kind: formula
structure: latex
content: formulas
weight: 1.5
stock: notepaper
palette: pen
staging: scanner
size: [38, 56]
width: 30
layout:
  font: hand
  hand: [0.4, 0.9]
  hug: true
  pad: [1, 1.8]
  ruling: [none, squares, lines]
  stack: [{formula: steps.0.formula, align: center}]
