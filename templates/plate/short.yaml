# A short number plate under a car's grille, with a place's name above the number.
kind: plate
structure: json
setting: street
stock: metal
staging: shelf
traits: [outdoor]
palette: number_plate
size: [90, 120]
width: 7.4
content:
  place: {sample: hometown}
  number: {sample: plate}
layout:
  fill: ["#a9adb2", "#202226", "#8d1a1e", "#1d3766", "#dcdddf", "#4b5057"]
  bulge: [0.5, 0.9]
  pad: 0.25
  pad_x: 0.4
  gap: 0.2
  align: center
  stack:
    - fill: "#0b0b0d"
      border: "#aeb2b7"
      stroke: 0.04
      radius: 0.25
      pad: 0.16
      gap: 0.1
      stack:
        - &slat {space: 0.08, fill: ["#8d9095", "#34363a"], bulge: 1}
        - *slat
        - *slat
        - *slat
        - *slat
        - {shape: [diamond, rosette, star], ems: 0.6, y: 0.5, colour: "#d4d6d9"}
    - width: 0.6
      fill: "#17171a"
      radius: 0.14
      pad: 0.04
      stack:
        - fill: ground
          border: ink
          stroke: 0.02
          radius: 0.11
          pad: 0.12
          stack:
            - valign: center
              row:
                - &bolt {shape: disc, ems: 0.13, colour: "#77797c"}
                - {text: place, role: subtitle, font: [script, serif, sans+text], weight: 600, size: 0.38, colour: accent, lines: 1}
                - *bolt
            - {text: number, role: plate, font: [Barlow Condensed, Oswald, sans+condensed], weight: [500, 600], size: 1.15, tracking: 0.03, finish: [plain, extrusion], lines: 1, leading: 1.1}
    - {space: 0.45, fill: "#151517", bulge: 0.9}
