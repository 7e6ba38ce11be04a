# A table as books set it: a caption, three rules, and a source.
kind: table
content: statistics
structure: html
stock: [paper, recycled]
staging: [scanner, scanner, desk]
size: [19, 24]
width: [38, 44]
layout:
  font: serif+text
  pad: [2, 3]
  gap: 0.6
  stack:
    - gap: 0.5
      row: [{text: number, role: caption, hug: true, weight: 700, after: [".", ":"]}, {text: title, role: caption, italic: 0.5}]
    - {table: cells, rules: header, gap: [0.2, 0.5], stroke: [0.04, 0.08], align: [start, center]}
    - {text: source, role: footnote, size: 0.85}
