# A platform's name board, with the stops on either side.
kind: sign
content: station_sign
weight: 0.7
stock: [plastic, metal]
palette: [transit, pack]
staging: [wall, hung, post]
size: [70, 90]
width: [10, 12]
layout:
  font: sans+text
  weight: [600, 800]
  stack:
    - pad: 0.4
      gap: 0.3
      grow: 1
      valign: center
      row:
        - {text: code, role: code, size: 0.45, hug: true, pad: 0.4, border: accent, stroke: 0.18, radius: 0.5}
        - align: center
          stack:
            - {text: name, role: title, lines: 1, size: 1.1}
            - {text: name, second: true, size: 0.5, lines: 1}
            - {text: platform, role: subtitle, size: 0.38, weight: 400, lines: 1}
        - {shape: train, ems: 1}
    - fill: accent
      colour: ground
      size: 0.42
      pad: 0.5
      gap: 0.4
      valign: center
      row:
        - {text: previous, role: destination, lines: 1}
        - {shape: disc, ems: 0.7}
        - {text: next, role: destination, align: end, lines: 1}
    - {space: 0.25}
