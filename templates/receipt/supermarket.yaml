# A chain's long roll: a reversed or double-width name, a dense list, and the till's details at the foot.
kind: receipt
content: receipt
structure: json
stock: thermal
palette: thermal
staging: [desk, scanner]
outline: [torn, rectangle]
size: [21, 27]
width: [16, 21]
layout:
  font: [mono, mono, mono, sans+condensed]
  case: [upper, none]
  weight: [300, 520]
  stretch: [0.6, 0.9]
  leading: [1.1, 1.3]
  pad: [1.2, 2.2]
  pad_x: [0.6, 1.2]
  stack:
    - align: center
      font: [sans, sans+heavy, display, slab]
      stretch: 1
      weight: 800
      size: [1.4, 1.9]
      choice:
        - {text: store, role: title, lines: 2}
        - {text: store, role: title, lines: 2, fill: ink, colour: ground, pad: 0.2}
    - {space: 0.5}
    - {text: address, align: center}
    - {text: phone, align: center}
    - {space: 0.6}
    - choice:
        - {text: currency, align: end}
        - {row: [{text: columns.item, role: column}, {text: columns.amount, role: column, hug: true}], gap: 0.6}
    - repeat: items
      each:
        - {row: [{text: name}, {text: amount, hug: true}, {text: band, hug: true}], gap: 0.6}
        - {row: [{text: qty, hug: true}, {text: price, hug: true, before: ["@", "x ", "* "]}, {text: code}], gap: 0.6, pad_x: 1}
    - {rule: [dashed, double, dotted]}
    - repeat: sums
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {row: [{text: total.key}, {text: total.value, hug: true}], gap: 0.5, stretch: [0.9, 1.5], weight: [400, 700]}
    - repeat: payment
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {text: count, align: center, pad: 0.5}
    - repeat: meta
      each: [{row: [{text: key, hug: true, after: ":"}, {text: value}], gap: 0.5}]
    - {space: 0.6}
    - {barcode: barcode, symbology: [Code128, EAN13], height: [1.8, 2.8], align: center}
    - {text: footer, role: footer, align: center, pad: 0.4}
