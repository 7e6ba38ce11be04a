# An enamelled street plate with the town's emblem.
kind: sign
content: street_sign
takes_text: true
weight: 0.7
stock: [metal, stone]
palette: [street_plate, heritage]
staging: wall
outline: [arched, bevelled, rounded]
size: [74, 94]
width: [8, 9.5]
layout:
  font: [serif, sans+condensed, sans+text]
  weight: [500, 700]
  align: center
  pad: 0.3
  gap: 0.1
  stack:
    - {shape: emblem, ems: 0.9, colour: accent}
    - {text: town, role: subtitle, size: 0.42, width: 0.7, lines: 1, case: upper, tracking: 0.1}
    - border: accent
      stroke: 0.05
      radius: 0.45
      pad: 0.45
      grow: 1
      valign: center
      stack:
        - {text: street, role: title, lines: 3, leading: 1.1, case: [upper, none]}
        - {text: street, second: true, size: 0.5, lines: 1}
        - {text: district, role: district, size: 0.38, italic: 0.5, weight: 400, lines: 1, chance: 0.7}
