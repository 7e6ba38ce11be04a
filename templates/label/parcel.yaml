# A carrier's thermal label, in ruled boxes.
kind: label
content: shipping_label
weight: 1.3
stock: thermal
palette: thermal
staging: [desk, desk, scanner]
outline: [rounded, rectangle]
size: [21, 24]
width: [26, 28]
styles:
  cell: {pad: 0.6, underline: ink, stroke: 0.12}
layout:
  font: [sans+text, Arimo, sans+condensed]
  leading: 1.2
  pad: 0.9
  stack:
    - border: ink
      stroke: 0.12
      grow: 1
      valign: spread
      stack:
        - use: cell
          gap: 0.8
          valign: center
          row:
            - {text: depot, role: code, hug: true, size: 3, weight: 900, fill: ink, colour: ground, pad_x: 0.25}
            - gap: 0.2
              stack:
                - {text: carrier, role: header, font: sans+heavy, weight: 800, size: 1.4, italic: 0.4, lines: 2, leading: 1.05}
                - {text: postage, role: subtitle, size: 0.9, lines: 1}
        - {text: service, role: title, use: cell, size: 1.5, pad: 0.25, stroke: 0.08, weight: 800, case: upper, align: center, lines: 1}
        - use: cell
          size: 0.9
          stack:
            - {text: sender.key, role: key, weight: 700, after: ":"}
            - {text: sender.name, role: sender}
            - {text: sender.address, role: address}
        - use: cell
          gap: 0.8
          valign: center
          row:
            - case: [upper, none]
              stack:
                - {text: recipient.key, role: key, weight: 700, size: 0.9, after: ":"}
                - {text: recipient.name, role: recipient, size: 1.4, weight: 700, lines: 2}
                - {text: recipient.firm, role: firm, size: 1.1, lines: 1}
                - {text: recipient.address, role: address, size: 1.1}
            - {barcode: barcode, symbology: [DataMatrix, QRCode], width: 0.22}
        - use: cell
          gap: 0.6
          size: 0.9
          valign: end
          row:
            - {stack: [{text: weight.key, role: key, lines: 1}, {text: weight.value, role: weight, weight: 700, lines: 1}]}
            - {grow: 1.4, stack: [{text: date.key, role: key, lines: 1}, {text: date.value, role: date, weight: 700, lines: 1}]}
            - {stack: [{text: reference.key, role: key, lines: 1}, {text: reference.value, role: code, weight: 700, lines: 1}]}
        - pad: 0.6
          gap: 0.25
          align: center
          stack:
            - {text: tracking.key, role: key, weight: 700, case: upper, size: 0.9}
            - {barcode: barcode, symbology: Code128, height: 4.5}
            - {text: tracking.value, role: tracking, weight: 700, size: 1.15, tracking: 0.1, lines: 1}
