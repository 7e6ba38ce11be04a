# Wayfinding in a station or an airport, with a pictogram for each way.
kind: sign
content: concourse_sign
stock: plastic
palette: transit
staging: [hung, wall]
size: [46, 60]
width: [15, 17]
layout:
  font: sans+text
  weight: [500, 700]
  valign: center
  stack:
    - fill: accent
      colour: ground
      pad: 0.2
      pad_x: 0.7
      size: 0.7
      row: [{text: town, role: title, lines: 1}, {text: route, role: route, hug: true}]
    - grow: 1
      valign: spread
      stack:
        - repeat: ways
          each:
            - pad: 0.35
              pad_x: 0.5
              gap: 0.45
              underline: faint
              stroke: 0.03
              valign: center
              row:
                - {shape: arrow, ems: 1.4, colour: accent}
                - {shape: icon, ems: 1.6, pad: 0.2, radius: 0.2, fill: ink, colour: ground}
                - stack:
                    - {text: place, role: destination, lines: 1}
                    - {text: place, second: true, size: 0.62, weight: 400, lines: 1, colour: accent}
                - {text: distance, role: distance, hug: true, size: 0.62, weight: 400}
