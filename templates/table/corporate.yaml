# Figures from a firm's report: a coloured header and shaded rows.
kind: table
content: statistics
structure: html
staging: [desk, scanner]
palette: ["#fafbfb #1b2430 #0b5a9c", "#f8faf8 #1d2622 #0b6b45", "#fbfaf7 #22222a #9e2229", "#f9f9fa #1e2026 #2c3654"]
size: [18, 22]
width: [40, 46]
layout:
  font: sans+text
  pad: [2.2, 3]
  gap: 0.6
  stack:
    - size: 0.85
      gap: 1
      colour: muted
      row: [{text: firm, role: header, case: upper, tracking: 0.06}, {text: date, role: header, hug: true}]
    - {text: title, role: title, size: [1.6, 2.1], weight: [300, 800], colour: accent, lines: 1}
    - {table: cells, rules: [none, rows, grid], header: [accent, accent, tint], stripes: 0.8, gap: [0.5, 0.9]}
    - {text: source, role: footnote, size: 0.85, colour: muted}
