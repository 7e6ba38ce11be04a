# A letter on writing paper. Every line and space is one rule deep, so that the writing stays on the rules.
kind: handwriting
stock: notepaper
content: personal_letter
palette: pen
staging: [desk, desk, scanner]
size: [29, 35]
width: [22, 26]
aspect: [0.7, 0.76]
layout:
  font: hand
  hand: [0.45, 1]
  leading: 1.7
  pad: [1.4, 2]
  pad_x: [1.6, 2.4]
  ruling: [lines, lines, none]
  stack:
    - {text: date, align: end}
    - {space: 1.7, chance: 0.6}
    - {text: greeting}
    - {repeat: paragraphs, each: [{text: ., role: paragraph, indent: [0.5, 2]}]}
    - {space: 1.7, chance: 0.5}
    - align: [start, center, end]
      stack: [{text: closing}, {text: name, role: signature}]
