# A pointed board to one place.
kind: sign
content: place_sign
takes_text: true
weight: 0.7
stock: [metal, metal, wood]
palette: [road, heritage]
staging: post
outline: pointed
size: [76, 96]
width: [11, 13]
companions: [0, 1.4]
layout:
  font: [sans+text, sans+text, serif+text]
  weight: [600, 700]
  align: center
  valign: center
  pad: 0.35
  stack:
    - width: 0.86
      gap: 0.4
      valign: center
      row:
        - {shape: icon, ems: 1.5}
        - stack:
            - {text: place, role: destination, lines: 1}
            - {text: place, second: true, size: 0.5, lines: 1}
            - {text: town, role: subtitle, size: 0.48, lines: 1, colour: accent}
        - {text: distance, role: distance, hug: true, size: 0.6}
