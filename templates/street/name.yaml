# A shop's name in one line, on a light box or in separate letters.
kind: street
content: shop_name
stock: plastic
palette: [fascia, fascia, bold, heritage, neon, transit]
size: 40
width: 16
layout:
  hug: true
  font: [sans+text, sans+text, sans, sans+wide, sans+heavy, sans+rounded, sans+condensed, serif, serif, slab, display, display, script]
  weight: [300, 900]
  align: center
  pad: [0.05, 0.3]
  pad_x: [0.2, 0.6]
  gap: 0.35
  valign: center
  row:
    - {shape: emblem, ems: [0.9, 1.4], colour: [accent, ink], chance: 0.3}
    - stack:
        - text: name
          role: title
          italic: 0.08
          case: [none, upper, upper, upper, lower]
          tracking: [-0.02, 0.16]
          stretch: [0.85, 1.3]
          finish: [plain, plain, plain, extrusion, extrusion, shadow, glow, outline, outline, gradient]
          leading: 1.1
          lines: 1
        - {text: trade, role: subtitle, font: [sans+text, serif+text], size: [0.45, 0.7], colour: [accent, ink], case: [upper, none], lines: 1, chance: 0.35}
        - {text: trade, second: true, font: sans+text, size: 0.55, lines: 1}
