# A shop's tax invoice: each item's name, then its code, quantity, price and amount under column heads.
kind: receipt
content: receipt
structure: json
stock: thermal
palette: thermal
staging: [desk, scanner]
outline: [torn, rectangle]
weight: 1.6
size: [20, 26]
width: [20, 25]
styles:
  strong: {weight: [400, 800]}
  figure: {align: end, lines: 1}
layout:
  font: [sans+text, sans+text, Arimo, mono, mono, mono, serif+text]
  case: [upper, none, none]
  weight: [330, 520]
  stretch: [0.78, 1.05]
  tracking: [-0.02, 0.05]
  leading: [1.15, 1.35]
  pad: [1.2, 2.5]
  pad_x: [0.7, 1.3]
  stack:
    - {text: store, role: title, use: strong, size: [1, 1.35], case: upper, align: center}
    - {text: address, align: center, size: 0.92}
    - {text: phone, align: center, size: 0.92}
    - {text: title, role: heading, use: strong, align: center, pad: 0.3, size: [1, 1.25]}
    - {rule: [solid, dashed, none]}
    - repeat: meta
      each: [{row: [{text: key, width: 0.4, after: ":"}, {text: value}], gap: 0.4}]
    - {rule: [solid, dashed]}
    - use: strong
      gap: 0.6
      row:
        - {text: columns.item, role: column, grow: 1.6, lines: 1}
        - {text: columns.qty, role: column, use: figure, grow: 0.6}
        - {text: columns.price, role: column, use: figure, grow: 1.1}
        - {text: columns.amount, role: column, use: figure, grow: 1.2}
    - {rule: [solid, dashed]}
    - repeat: items
      each:
        - {row: [{text: band, hug: true}, {text: name}], gap: 0.5}
        - gap: 0.6
          row:
            - {stack: [{text: code, lines: 1}], grow: 1.6}
            - {text: qty, use: figure, grow: 0.6}
            - {text: price, use: figure, grow: 1.1}
            - {text: amount, use: figure, grow: 1.2}
    - {rule: [solid, dashed, double]}
    - repeat: sums
      each: [{row: [{text: key, align: end, after: [":", ""]}, {text: value, use: figure, width: 0.33}], gap: 0.4}]
    - use: strong
      size: [1, 1.2]
      gap: 0.4
      row: [{text: total.key, align: end, after: ":"}, {text: total.value, use: figure, width: 0.33}]
    - repeat: payment
      each: [{row: [{text: key, align: end}, {text: value, align: end, width: 0.45}], gap: 0.4}]
    - {rule: [solid, dashed]}
    - {text: footer, role: footer, align: center, pad: 0.4}
