# Notes on squared paper.
kind: handwriting
stock: notepaper
content: study_notes
palette: pen
staging: [desk, scanner]
size: [26, 32]
width: [22, 26]
aspect: [0.68, 0.8]
layout:
  font: hand
  hand: [0.45, 1]
  leading: 1.8
  pad: [1.2, 1.8]
  ruling: squares
  columns:
    - {text: date, align: end}
    - repeat: sections
      each:
        - {text: heading, role: heading, colour: accent, align: [center, start]}
        - {text: text, role: paragraph, indent: [0, 1.5]}
        - {space: 1.8}
