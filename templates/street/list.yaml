# What a shop sells or does, line under line, filling a window or a board.
kind: street
content: advert
stock: [plastic, card]
palette: [fascia, bold, sale, playbill, heritage, print, chalk, transit, neon]
size: 40
width: [8, 12]
layout:
  hug: true
  font: [sans+text, sans+text, sans, sans+heavy, sans+condensed, sans+wide, serif, slab, display]
  weight: [400, 900]
  align: [center, center, start]
  case: [none, upper, upper]
  tracking: [-0.02, 0.1]
  leading: [0.95, 1.25]
  pad: [0.2, 0.5]
  gap: [0, 0.25]
  stack:
    - {text: headline, role: title, size: [1.1, 1.7], colour: [accent, ink], finish: [plain, plain, shadow, outline, extrusion], lines: 2}
    - {repeat: items, each: [{text: ., role: item, lines: 2}]}
