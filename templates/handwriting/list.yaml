# A list on a leaf torn from a pad.
kind: handwriting
stock: notepaper
content: jottings
weight: 1.5
palette: pen
outline: [torn, rectangle]
size: [28, 36]
width: [16, 19]
aspect: [0.62, 0.78]
layout:
  font: hand
  hand: [0.45, 1]
  leading: 1.7
  pad: [1.4, 1.9]
  pad_x: [1, 1.8]
  ruling: [lines, lines, squares, none]
  cut: true
  stack:
    - {text: title, role: title, colour: [ink, accent], align: [start, center]}
    - {space: 1.7, chance: 0.4}
    - {repeat: items, each: [{text: ., role: bullet, before: ["- ", "- ", ""]}]}
