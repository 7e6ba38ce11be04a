# A sheet of results, pinned up after a competition.
kind: table
content: results
structure: html
staging: [wall, desk, scanner]
size: [18, 21]
width: [46, 52]
layout:
  font: [sans+text, sans+text, serif+text]
  pad: [2, 3]
  gap: 0.5
  height: 22
  stack:
    - {text: title, role: title, size: [1.5, 2], weight: 700, case: [none, upper], align: center, lines: 1}
    - {text: date, align: center}
    - {space: 0.2}
    - {table: cells, rules: [grid, grid, rows], header: [tint, faint, ground], stripes: 0.3, gap: [0.3, 0.6]}
    - {text: firm, role: footer, align: end, italic: 0.5}
