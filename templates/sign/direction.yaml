# A board of destinations with arrows.
kind: sign
content: direction_sign
takes_text: true
stock: [metal, metal, plastic]
palette: [road, road, heritage]
staging: [post, post, wall]
outline: [rounded, rectangle]
size: [44, 60]
width: [13, 15]
companions: [0, 1]
layout:
  font: [sans+text, sans+condensed]
  weight: [500, 700]
  case: [none, none, upper]
  pad: 0.25
  stack:
    - border: [ink, ink, none]
      grow: 1
      valign: center
      radius: 0.4
      stroke: [0.05, 0.1]
      pad: [0.5, 0.7]
      gap: [0.15, 0.35]
      stack:
        - {text: town, role: title, size: 0.62, align: center, case: upper, tracking: 0.08, colour: accent, lines: 1}
        - repeat: ways
          each:
            - {rule: [solid, solid, none], stroke: 0.04}
            - gap: 0.45
              valign: center
              row:
                - {shape: arrow, ems: 1.25, colour: [ink, accent]}
                - stack:
                    - {text: place, role: destination, lines: 2, leading: 1.1}
                    - {text: place, second: true, size: 0.6, lines: 1, colour: accent}
                - {text: distance, role: distance, hug: true, size: 0.75, case: none}
                - {shape: icon, ems: 1.3, pad: 0.16, radius: 0.15, fill: ink, colour: ground, chance: 0.5}
