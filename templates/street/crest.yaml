# A badge: a name on an arc, an offer across the middle, and the trade along the foot.
kind: street
content: advert
stock: [plastic, wood, metal]
palette: [fascia, heritage, neon, bold, playbill]
outline: [rounded, rectangle]
size: 40
width: [6, 8.5]
layout:
  font: [serif, slab, display, display, sans+heavy, sans+rounded, sans+condensed, sans+text, script]
  weight: [400, 900]
  align: center
  case: [upper, upper, none]
  tracking: [-0.02, 0.2]
  leading: [0.9, 1.1]
  pad: [0.15, 0.4]
  gap: 0
  stack:
    - {text: items.0, role: title, curve: [50, 160], size: [1, 1.4], finish: [plain, outline, outline, extrusion, shadow, glow], lines: 1}
    - {text: headline, role: subtitle, width: 0.85, turn: [-9, 5], font: [script, display, serif, sans+heavy], case: [none, upper], italic: 0.3, colour: [accent, ink], finish: [plain, outline, shadow, gradient], lines: 3}
    - {text: items.1, role: item, curve: [-140, -40], size: [0.8, 1.1], colour: [ink, accent], finish: [plain, plain, outline], lines: 1}
