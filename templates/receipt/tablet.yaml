# What a tablet till prints: a proportional face, air between the parts, and a QR code.
kind: receipt
content: receipt
structure: json
stock: thermal
palette: thermal
staging: [desk, scanner]
outline: [torn, rectangle]
weight: 0.6
size: [20, 26]
width: [18, 23]
styles:
  strong: {weight: [600, 800]}
layout:
  font: [sans+text, Arimo, Roboto]
  weight: [350, 500]
  leading: [1.25, 1.5]
  pad: [1.5, 2.5]
  pad_x: [1, 1.5]
  stack:
    - {shape: [star, diamond, burst], ems: [2, 3], align: center, chance: 0.4}
    - {text: store, role: title, font: [sans, serif, script, display], use: strong, size: [1.3, 1.8], align: center, lines: 2}
    - {text: address, align: center, size: 0.9}
    - {text: phone, align: center, size: 0.9}
    - {space: 0.7}
    - repeat: meta
      each: [{row: [{text: key, hug: true, after: ":"}, {text: value}], gap: 0.35, size: 0.92}]
    - {rule: [solid, dotted], height: 1, valign: center}
    - repeat: items
      each: [{row: [{text: qty, hug: true, after: [" x", "x", ""]}, {text: name}, {text: amount, hug: true}], gap: 0.5}]
    - {rule: [solid, dotted], height: 1, valign: center}
    - repeat: sums
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {row: [{text: total.key}, {text: total.value, hug: true}], gap: 0.5, use: strong, size: [1.1, 1.5]}
    - repeat: payment
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {text: footer, role: footer, align: center, pad: 0.8, italic: 0.3}
    - {barcode: barcode, symbology: QRCode, ems: [5, 7], align: center, chance: 0.5}
