# A board of destinations with arrows.
kind: sign
content: direction_sign
stock: [metal, metal, plastic]
palette: setting
staging: [post, wall]
outline: [rounded, rectangle]
size: [36, 60]
width: [12, 15]
companions: [0, 1]
layout:
  font: [sans+text, sans+condensed]
  weight: [500, 700]
  case: [none, none, upper]
  pad: 0.25
  stack:
    - border: [ink, none]
      radius: 0.3
      stroke: [0.05, 0.1]
      pad: [0.4, 0.6]
      gap: [0.2, 0.5]
      stack:
        - repeat: ways
          each:
            - gap: 0.5
              valign: center
              row:
                - {shape: arrow, ems: 1.2, colour: [ink, accent]}
                - stack:
                    - {text: place, lines: 1}
                    - {text: place, second: true, size: 0.6, lines: 1, colour: accent}
                - {text: distance, hug: true, size: 0.8, case: none}
