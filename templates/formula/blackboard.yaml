# Chalk on a blackboard.
kind: formula
structure: latex
content: formulas
stock: slate
palette: chalk
staging: wall
size: [38, 46]
width: [19, 22]
aspect: [1.3, 1.5]
layout:
  font: hand
  hand: [0.5, 0.9]
  italic: 0.6
  finish: [plain, plain, rough]
  border: ["#8a6238", "#a57c4c", "#9a9da0"]
  stroke: [0.3, 0.45]
  pad: [1.2, 1.5]
  gap: 0.6
  valign: spread
  stack:
    - {row: [{text: title, role: heading, colour: accent, size: 1.15, lines: 1}, {text: date, hug: true, size: 0.8}], gap: 1}
    - repeat: steps
      most: 3
      each: [{formula: formula, vary: true, align: [start, start, center], colour: [ink, ink, accent], turn: [-1.5, 1.5]}]
