# A plain till roll: one line for each item.
kind: receipt
content: receipt
structure: json
stock: thermal
palette: thermal
staging: [desk, scanner]
outline: [torn, rectangle]
size: [20, 27]
width: [17, 23]
layout:
  font: [mono, mono, sans+condensed, sans+text]
  case: [upper, none]
  weight: [300, 560]
  stretch: [0.68, 1]
  tracking: [-0.02, 0.08]
  leading: [1.15, 1.4]
  pad: [1.5, 2.5]
  pad_x: [0.8, 1.4]
  stack:
    - {text: store, role: title, size: [1.1, 1.6], weight: [400, 800], align: center, lines: 2}
    - {text: address, align: center}
    - {text: phone, align: center}
    - {rule: [dashed, double, none]}
    - repeat: meta
      each: [{row: [{text: key, hug: true, after: [":", ""]}, {text: value, align: end}], gap: 0.5}]
    - {rule: dashed}
    - {row: [{text: columns.qty, role: column, hug: true}, {text: columns.item, role: column}, {text: columns.amount, role: column, hug: true}], gap: 0.5, chance: 0.6}
    - repeat: items
      each: [{row: [{text: qty, ems: 1.4}, {text: name}, {text: amount, hug: true}, {text: band, hug: true}], gap: 0.5}]
    - {rule: dashed}
    - repeat: sums
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {row: [{text: total.key}, {text: total.value, hug: true}], gap: 0.5, size: [1, 1.5], weight: [400, 800]}
    - repeat: payment
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {space: 0.8}
    - {text: footer, role: footer, align: center}
    - {barcode: barcode, height: [2, 3], chance: 0.5, width: 0.9, align: center}
