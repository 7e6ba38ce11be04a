# A round sign, lettered along its rim.
kind: sign
content: shop_name
weight: 0.8
stock: [plastic, metal, wood]
palette: [heritage, fascia, bold, bistro]
staging: [wall, hung]
outline: ellipse
size: [64, 84]
width: [7, 9]
aspect: 1
layout:
  font: [serif, slab, sans+heavy, sans+rounded, sans+text, display]
  weight: [600, 900]
  case: [upper, upper, none]
  tracking: [0, 0.12]
  align: center
  leading: 1.1
  lines: 1
  pad: 0.12
  stack:
    - border: [ink, accent, none]
      stroke: [0.04, 0.1]
      radius: 60
      grow: 1
      pad: 0.3
      stack:
        - {text: name, role: title, curve: 180, y: 0, finish: [plain, plain, shadow]}
        - {shape: [ring, disc, rosette], width: [0.5, 0.56], y: 0.5, colour: [accent, faint]}
        - {shape: emblem, width: [0.26, 0.34], y: 0.5}
        - {text: trade, role: subtitle, curve: -180, y: 1, size: [0.75, 0.95], colour: [ink, accent]}
