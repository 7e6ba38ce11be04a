# A long number plate with a coloured band, in its holder on the back of a car.
kind: plate
structure: json
setting: street
stock: metal
staging: shelf
traits: [outdoor]
palette: ["#eeeeea #131315 #143f9a", "#e6e7e4 #131315 #17398a", "#efc21b #131315 #143f9a"]
size: [84, 110]
width: 8.6
content:
  number: {sample: plate}
  dealer: {sample: firm, chance: 0.6}
layout:
  fill: ["#a9adb2", "#202226", "#8d1a1e", "#1d3766", "#dcdddf", "#4b5057"]
  bulge: [0.5, 0.9]
  pad: 0.3
  pad_x: 0.5
  gap: 0.22
  align: center
  stack:
    - gap: 0.3
      valign: center
      row:
        - &lamp {space: 0.5, ems: 1.7, fill: "#7d1014", bulge: 1, border: "#1a0d0e", stroke: 0.035, radius: 0.03}
        - {stack: [{shape: [diamond, rosette, ring, star], ems: 0.62, colour: "#c9ccd0"}]}
        - *lamp
    - {space: 0.09, width: 0.84, fill: "#b9bdc2", bulge: 1}
    - width: 0.8
      fill: "#141416"
      radius: 0.1
      pad: 0.06
      stack:
        - fill: ground
          radius: 0.07
          valign: stretch
          row:
            - {fill: accent, ems: 0.52, pad: 0.1, radius: 0.05, valign: start, stack: [{shape: sun, width: 1, colour: "#e8c62a"}]}
            - {text: number, role: plate, font: [Barlow Condensed, Oswald, sans+condensed], weight: [500, 600], size: 1.05, tracking: 0.05, finish: [plain, extrusion], lines: 1, leading: 1.3, pad_x: 0.2}
        - {text: dealer, role: owner, size: 0.18, weight: 600, colour: "#e8e8e8", case: upper, tracking: 0.1, lines: 1}
    - {space: 0.025, fill: "#0c0c0d"}
    - {space: 0.6, fill: "#1b1c1e", bulge: 0.9}
