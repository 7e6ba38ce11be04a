# An invoice, whose items add up to its total.
kind: document
content: invoice
structure: markdown
weight: 0.8
staging: [desk, desk, scanner]
size: [18.5, 20.5]
width: [39, 42]
aspect: [0.69, 0.73]
layout:
  font: [sans+text, sans+text, serif+text]
  pad: [2, 2.6]
  pad_x: [2.6, 3.4]
  gap: 0.7
  leading: 1.28
  stack:
    - gap: 1
      valign: start
      row:
        - stack:
            - {text: firm, role: header, font: [sans, slab, serif], size: 1.4, weight: 700, colour: accent, lines: 2}
            - {repeat: sender, each: [{text: ., role: header, size: 0.9}]}
        - {text: title, role: title, width: 0.4, size: [1.9, 2.4], weight: [300, 800], case: [upper, none], align: end, colour: [accent, ink], lines: 1}
    - {rule: [solid, none], colour: accent, stroke: [0.06, 0.25]}
    - gap: 2
      valign: start
      row:
        - stack: [{text: bill_to, role: heading, weight: 700}, {repeat: recipient, each: [{text: ., role: address}]}]
        - fill: [tint, ground]
          pad: 0.5
          stack: [{repeat: meta, each: [{row: [{text: key, weight: 600, lines: 1}, {text: value, hug: true}], gap: 0.6}]}]
    - {space: 0.3}
    - {table: cells, rules: [rows, rows, grid], header: [accent, tint], stripes: 0.3, gap: [0.35, 0.55]}
    - grow: 1
      gap: 1.5
      valign: start
      row:
        - stack: [{text: notes.key, role: heading, weight: 700}, {text: notes.value, role: paragraph}]
        - {text: stamp, role: stamp, chance: 0.35, hug: true, pad_x: 0.8, size: 1.3, weight: 800, case: upper, align: center, lines: 1, pad: 0.3, border: "#b0282e", colour: "#b0282e", stroke: 0.1, radius: 0.25, turn: [-12, 12], finish: rough}
    - {rule: solid, colour: accent, stroke: 0.05}
    - size: 0.82
      gap: 1
      colour: muted
      row: [{repeat: imprint, each: [{stack: [{repeat: ., each: [{text: ., role: footer, lines: 1}]}]}]}]
