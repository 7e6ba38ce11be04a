# Sentences in close lines, from edge to edge of a board or a window.
kind: street
content: rules_sign
stock: [plastic, card, metal]
palette: [fascia, bold, playbill, heritage, print, chalk, transit, safety]
size: 40
width: [8, 12]
layout:
  hug: true
  font: [sans+text, sans+text, sans, sans+heavy, sans+condensed, sans+wide, sans+rounded, serif, slab, display]
  weight: [400, 900]
  align: [center, center, start]
  case: [none, upper, upper]
  italic: 0.12
  tracking: [-0.03, 0.1]
  leading: [0.9, 1.2]
  pad: [0.15, 0.5]
  gap: [0, 0.25]
  stack:
    - {text: title, role: title, size: [1.2, 1.8], stretch: [1, 1.3], colour: [accent, ink], finish: [plain, shadow, outline, outline, extrusion], lines: 2}
    - {repeat: rules, each: [{text: rule, role: item, lines: 3}]}
