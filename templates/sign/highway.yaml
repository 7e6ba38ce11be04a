# A main road's sign: its number, and the towns ahead.
kind: sign
content: road_sign
stock: metal
palette: highway
staging: post
outline: rounded
size: [52, 68]
width: [12, 14]
companions: [0, 1]
layout:
  font: [sans+text, Overpass, Barlow]
  weight: [500, 700]
  pad: 0.18
  stack:
    - border: ink
      grow: 1
      valign: center
      radius: 0.5
      stroke: 0.1
      pad: [0.6, 0.8]
      gap: 0.25
      stack:
        - {text: route, role: route, hug: true, align: [center, start], fill: accent, colour: ground, pad: 0.08, pad_x: 0.4, radius: 0.15, weight: 700}
        - repeat: ways
          most: 3
          each:
            - gap: 0.5
              valign: center
              row:
                - stack:
                    - {text: place, role: destination, lines: 1}
                    - {text: place, second: true, size: 0.7, lines: 1}
                - {text: distance, role: distance, hug: true, size: 0.85}
                - {shape: arrow, ems: 1.2}
