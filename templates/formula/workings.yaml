# Workings on squared paper.
kind: formula
structure: latex
content: formulas
stock: notepaper
palette: pen
staging: [desk, desk, scanner]
size: [32, 40]
width: [21, 24]
aspect: [1, 1.25]
layout:
  font: hand
  hand: [0.4, 0.8]
  italic: 0.6
  ruling: [squares, squares, none]
  leading: 1.6
  pad: [1.2, 1.7]
  gap: [0.9, 1.3]
  cut: true
  stack:
    - {row: [{text: title, role: heading, colour: accent, lines: 1}, {text: date, hug: true, size: 0.8}], gap: 1}
    - repeat: steps
      each: [{row: [{text: number, role: label, hug: true, after: ")"}, {formula: formula}], gap: 0.7}]
