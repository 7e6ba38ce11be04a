# A street's long nameplate.
kind: sign
content: street_sign
takes_text: true
weight: 1.3
stock: metal
palette: street_plate
staging: [wall, wall, post]
outline: [rounded, rectangle, bevelled]
size: [88, 112]
width: [9, 11]
companions: [0, 1]
layout:
  font: [sans+text, sans+condensed, serif+text]
  weight: [600, 800]
  align: center
  pad: 0.14
  stack:
    - border: [ink, ink, none]
      stroke: 0.05
      radius: 0.2
      grow: 1
      valign: center
      pad: 0.3
      pad_x: 0.5
      stack:
        - gap: 0.35
          row:
            - {text: street, role: title, lines: 2, leading: 1.1, case: [upper, none]}
            - {text: postcode, role: code, hug: true, size: 0.6, colour: accent, chance: 0.5}
        - {text: street, second: true, size: 0.55, lines: 1}
        - {text: town, role: subtitle, size: 0.38, case: upper, tracking: 0.08, colour: accent, lines: 1}
