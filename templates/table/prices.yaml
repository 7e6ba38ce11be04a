# A caterer's price list, in sections, with few lines or none.
kind: table
content: price_list
structure: html
stock: [card, paper]
staging: [desk, desk, scanner]
palette: [print, "#f4ead6 #3a2718 #9a3324", "#fbf6ea #2c2a26 #2f5d46"]
size: [19, 23]
width: [37, 42]
layout:
  font: [serif+text, sans+text]
  pad: [2.2, 3]
  gap: 0.5
  stack:
    - {text: firm, role: title, font: [serif, slab, script], size: [1.9, 2.4], weight: [500, 800], colour: accent, align: center, lines: 1}
    - {text: title, role: heading, case: [upper, none], tracking: [0, 0.15], size: 1.15, align: center}
    - {rule: [double, none], colour: accent}
    - {table: cells, rules: [none, none, rows], header: [tint, ground], gap: [0.3, 0.7]}
    - {text: date, role: footer, size: 0.85, align: center, italic: 0.5}
