# One formula, written on a scrap of paper.
kind: formula
structure: latex
content: formulas
weight: 1.5
stock: notepaper
palette: pen
staging: [scanner, desk]
size: [38, 56]
width: 30
layout:
  font: hand
  hand: [0.4, 0.9]
  hug: true
  pad: [1, 1.8]
  ruling: [none, squares, lines]
  stack: [{formula: steps.0.formula, align: center}]
