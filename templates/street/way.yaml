# One way to go, on a strip.
kind: street
content: place_sign
stock: plastic
palette: [transit, transit, road, safety]
size: 40
width: 14
layout:
  hug: true
  font: [sans+text, sans+text, sans+condensed]
  weight: [400, 700]
  pad: [0.25, 0.5]
  gap: 0.35
  valign: center
  row:
    - {shape: [left, right, up, down], ems: 1.1, colour: [ink, accent], chance: 0.8}
    - {shape: icon, ems: 1.3, pad: 0.16, radius: [0.1, 0.6], fill: [ink, accent], colour: ground, chance: 0.6}
    - stack:
        - {text: place, role: destination, case: [none, none, upper], lines: 1}
        - {text: place, second: true, size: 0.7, colour: accent, lines: 1}
