# Opening hours by a shop's door.
kind: sign
content: opening_hours
weight: 0.6
stock: [plastic, card, brushed]
palette: [bistro, fascia, pack]
staging: wall
outline: [rounded, rectangle]
size: [27, 33]
width: [19, 22]
layout:
  font: [sans+text, sans+text, slab+text]
  pad: 1.4
  gap: 0.3
  valign: center
  stack:
    - {shape: icon, ems: 2.6, colour: accent, align: center, chance: 0.6}
    - {text: name, role: title, font: [display, serif, script, sans+heavy], size: 2, weight: 700, align: center, leading: 1.1, lines: 2}
    - {text: trade, role: subtitle, align: center, case: upper, tracking: 0.12, colour: accent, lines: 1}
    - {rule: [solid, double], colour: accent}
    - repeat: days
      each:
        - gap: 0.4
          row: [{text: key, role: key, hug: true, weight: 600, lines: 1}, {rule: [dotted, none]}, {text: value, role: value, hug: true, lines: 1}]
    - {rule: solid, colour: accent}
    - {text: contact, role: contact, size: 0.85, align: center}
