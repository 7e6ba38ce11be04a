# A name on an arc, over an emblem and the trade.
kind: street
content: shop_name
stock: [plastic, wood]
palette: [fascia, heritage, neon, bold]
size: 40
width: [6.5, 9]
layout:
  font: [serif, serif, slab, display, sans+heavy, sans+rounded, sans, script]
  weight: [500, 900]
  align: center
  pad: [0.3, 0.5]
  gap: 0.05
  stack:
    - {text: name, role: title, curve: [40, 150], size: [1, 1.3], case: [upper, upper, none], tracking: [0, 0.12], finish: [plain, plain, extrusion, shadow, outline, glow, gradient], leading: 1.1, lines: 1}
    - {shape: emblem, ems: [1, 2], colour: accent, chance: 0.6}
    - {text: trade, role: subtitle, curve: [-100, 0], width: 0.85, size: [0.65, 0.9], colour: [accent, ink], case: [upper, none], lines: 1, chance: 0.8}
