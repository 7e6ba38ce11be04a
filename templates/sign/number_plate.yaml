# A car's number plate, long or short, on its bumper.
kind: sign
content: number_plate
stock: metal
palette: number_plate
staging: shelf
size: [110, 140]
width: [7, 7.5]
styles:
  number: {font: [sans+condensed, Barlow Condensed, Oswald], weight: [500, 600], tracking: 0.04, finish: [plain, extrusion], lines: 1, leading: 1.1}
layout:
  font: sans+text
  weight: 600
  align: center
  fill: ["#a9adb2", "#1a1b1f", "#8d1a1e", "#1d3766", "#e4e5e6", "#4b5057"]
  bulge: [0.5, 0.8]
  valign: center
  pad: 0.25
  pad_x: 0.55
  gap: 0.2
  stack:
    - fill: "#0e0e10"
      border: "#b9bcc0"
      stroke: 0.04
      radius: 0.25
      pad: 0.16
      gap: 0.11
      stack:
        - &slat {space: 0.05, fill: ["#8d9095", "#34363a"]}
        - *slat
        - *slat
        - *slat
        - *slat
        - {shape: [diamond, rosette, star], ems: 0.6, y: 0.5, colour: "#d4d6d9"}
    - fill: "#141416"
      radius: 0.12
      pad: 0.05
      choice:
        - stack:
            - fill: ground
              radius: 0.08
              valign: stretch
              row:
                - {fill: accent, ems: 0.6, pad: 0.1, radius: 0.06, valign: center, stack: [{shape: emblem, width: 1, colour: ground}]}
                - {text: number, role: plate, use: number, size: 1.05, pad: 0.08, pad_x: 0.3}
            - {text: dealer, role: owner, size: 0.17, colour: "#e8e8e8", case: upper, tracking: 0.1, lines: 1}
        - width: 0.74
          stack:
            - fill: ground
              border: ink
              stroke: 0.025
              radius: 0.12
              pad: 0.12
              gap: 0.08
              stack:
                - {text: town, role: subtitle, font: [script, serif, sans+text], size: 0.36, colour: accent, lines: 1}
                - {text: number, role: plate, use: number, size: 1.05}
                - {text: dealer, role: owner, size: 0.19, case: upper, lines: 1}
    - {space: 0.4, fill: "#121214", radius: 0.15}
