# A stock list from an office printer.
kind: table
content: inventory
structure: html
stock: [paper, recycled]
staging: [desk, scanner]
size: [18, 22]
width: [38, 44]
layout:
  font: [mono, sans+text]
  case: [none, none, upper]
  pad: [1.8, 2.6]
  gap: 0.5
  height: [24, 32]
  stack:
    - {row: [{text: firm, role: header}, {text: date, role: header, hug: true}], gap: 1, size: 0.9}
    - {rule: [dashed, double, none]}
    - {text: title, role: title, size: 1.3, weight: 700, align: [start, center]}
    - {table: cells, rules: [grid, grid, header, none], stripes: 0.3, gap: [0.3, 0.7]}
