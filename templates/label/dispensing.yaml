# The label that a pharmacy prints for one patient.
kind: label
content: medicine_label
stock: [paper, thermal]
palette: pack
staging: desk
outline: rounded
size: [23, 27]
width: [27, 30]
styles:
  pair: {gap: 0.35, hug: true}
layout:
  font: [sans+text, sans+text, sans+condensed, mono]
  stack:
    - fill: accent
      colour: ground
      pad: 0.6
      pad_x: 1.1
      gap: 0.7
      valign: center
      row:
        - {shape: [cross, capsule], ems: 2}
        - stack:
            - {text: pharmacy, role: header, font: sans+text, size: 1.25, weight: 700, lines: 1}
            - {text: address, role: address, size: 0.8, lines: 1}
    - pad: 0.9
      pad_x: 1.1
      gap: 0.3
      grow: 1
      valign: center
      stack:
        - {text: patient, role: patient, weight: 600, lines: 1}
        - gap: 0.5
          size: 1.35
          weight: 700
          row:
            - {text: name, role: title, hug: true, case: [upper, none], lines: 1}
            - {text: strength, role: strength, hug: true}
            - {text: pack, role: quantity, size: 0.7, weight: 400, align: end, lines: 1}
        - fill: [tint, "#f7e96b"]
          pad: 0.4
          stack: [{text: dose.key, role: key, size: 0.8}, {text: dose.value, role: dose, size: 1.1, weight: 700}]
        - repeat: warnings
          each: [{text: ., role: warning, size: 0.88}]
        - {rule: solid}
        - gap: 0.8
          valign: center
          size: 0.85
          row:
            - stack:
                - {use: pair, row: [{text: lot.key, role: key, hug: true, after: ":"}, {text: lot.value, role: lot, hug: true}]}
                - {use: pair, row: [{text: expiry.key, role: key, hug: true, after: ":"}, {text: expiry.value, role: expiry, hug: true}]}
                - {text: phone, role: contact, lines: 1}
            - {barcode: barcode, width: 0.44, height: 2.8}
