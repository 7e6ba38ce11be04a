# A few large words, on a window, a wall or a placard.
kind: street
content: advert
stock: [plastic, card]
palette: [fascia, bold, sale, playbill, heritage, print, chalk, transit]
outline: [rectangle, rectangle, rounded]
size: 40
width: [7, 11]
layout:
  hug: true
  font: [sans+text, sans+text, sans, sans+heavy, sans+condensed, serif, slab, display, script]
  weight: [300, 900]
  align: [center, center, start]
  pad: [0.15, 0.5]
  gap: [0, 0.3]
  stack:
    - {shape: emblem, ems: [1, 2], colour: accent, chance: 0.2}
    - {text: headline, role: title, case: [none, upper, upper], italic: 0.1, tracking: [-0.02, 0.08], leading: [0.9, 1.2], finish: [plain, plain, plain, shadow, outline, extrusion, glow, rough], lines: 4}
    - {text: headline, second: true, size: 0.65, lines: 2}
    - {rule: [solid, dotted, double], colour: accent, chance: 0.2}
    - {text: note, role: note, font: [sans+text, serif, sans+condensed], size: [0.6, 0.9], colour: [accent, ink], case: [none, upper], leading: [0.95, 1.15], lines: 3, chance: 0.8}
