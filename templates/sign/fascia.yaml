# A shop's fascia, with raised or outlined letters.
kind: sign
content: shop_sign
weight: 1.5
stock: [plastic, metal]
palette: [fascia, fascia, bold]
staging: wall
size: [90, 112]
width: [10, 12]
layout:
  font: [sans+text, sans+condensed]
  weight: [500, 700]
  stack:
    - pad: 0.35
      pad_x: 0.5
      gap: 0.35
      grow: 1
      valign: center
      align: center
      row:
        - {shape: icon, ems: 1.5, pad: 0.24, radius: [0.1, 1.2], fill: accent, colour: ground, chance: 0.6}
        - gap: 0.1
          stack:
            - text: name
              role: title
              font: [display, sans+heavy, sans+rounded, slab, sans+wide, sans+text]
              weight: [700, 900]
              size: [1, 1.2]
              case: [none, upper]
              finish: [extrusion, extrusion, outline, shadow, plain]
              leading: 1.1
              lines: 2
            - {text: trade, role: subtitle, size: 0.46, colour: accent, case: [upper, none], tracking: [0, 0.15], lines: 1}
            - {text: trade, second: true, size: 0.34, lines: 1}
    - fill: ink
      colour: ground
      size: 0.28
      pad: 0.3
      pad_x: 1.4
      gap: 1
      row: [{text: offer, role: offer, lines: 1}, {text: contact, role: contact, align: end, lines: 1}]
