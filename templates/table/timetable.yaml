# A timetable on a station's wall.
kind: table
content: timetable
structure: html
weight: 1.5
stock: [plastic, card, paper]
staging: wall
palette: ["#f4d64a #17171a #17171a", "#f7f7f5 #15171c #0b4a94", "#f7f7f5 #1a1a1c #b81c22", "#14285f #ffffff #f4d64a"]
size: [20, 25]
width: [34, 39]
layout:
  font: [sans+text, sans+condensed]
  stack:
    - fill: accent
      colour: ground
      pad: 1
      gap: 0.8
      valign: center
      row: [{shape: [ring, diamond], ems: 1.8}, {text: title, role: title, size: [1.7, 2.1], weight: 700, lines: 1}]
    - pad: 1
      gap: 0.6
      stack:
        - {table: cells, rules: [rows, grid], stripes: 0.5, header: [tint, ground], gap: [0.3, 0.6], align: [start, center]}
        - {row: [{text: firm, role: footer, weight: 700}, {text: date, role: footer, hug: true}], size: 0.85, gap: 1}
