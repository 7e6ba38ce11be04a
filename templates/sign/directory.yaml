# The tenants of an office building, floor by floor.
kind: sign
content: directory
weight: 0.7
stock: [brushed, plastic]
palette: [plaque, transit]
staging: wall
size: [32, 40]
width: [15, 18]
layout:
  font: [sans+text, sans+text, serif+text]
  pad: 0.9
  gap: 0.2
  valign: center
  stack:
    - {text: street, role: title, size: 1.35, weight: 700, case: [upper, none], lines: 2, underline: accent, stroke: 0.08, pad: 0.25, pad_x: 0}
    - repeat: tenants
      each:
        - underline: faint
          pad: 0.3
          pad_x: 0
          gap: 0.7
          valign: center
          row:
            - {text: floor, role: floor, ems: 1.4, size: 1.3, weight: 700, align: center, fill: accent, colour: ground}
            - stack:
                - {text: name, role: name, weight: 600, lines: 1}
                - {text: trade, role: subtitle, size: 0.65, lines: 1}
