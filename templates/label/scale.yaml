# What a delicatessen's scale prints.
kind: label
content: scale_label
weight: 0.7
stock: thermal
palette: thermal
staging: desk
outline: rounded
size: [25, 29]
width: [23, 25]
styles:
  key: {size: 0.72, lines: 2, leading: 1.1}
  value: {weight: 700, lines: 1}
layout:
  font: [sans+text, sans+condensed, mono]
  align: center
  stack:
    - {text: store, role: header, font: [script, slab, sans+heavy], weight: 700, size: 1.4, fill: ["#1d6b3c", "#b01e22", "#1a4c92"], colour: "#fafafa", pad: 0.4, pad_x: 1, lines: 1}
    - pad: 0.9
      gap: 0.4
      grow: 1
      valign: center
      stack:
        - {text: name, role: title, size: 1.6, weight: 800, case: [upper, none], lines: 1}
        - {text: origin, role: origin, size: 0.75, lines: 1}
        - gap: 0.5
          valign: end
          border: ink
          pad: 0.3
          row:
            - {stack: [{text: net.key, role: key, use: key}, {text: net.value, role: quantity, use: value}]}
            - {stack: [{text: rate.key, role: key, use: key}, {text: rate.value, role: value, use: value}]}
            - {stack: [{text: expiry.key, role: key, use: key}, {text: expiry.value, role: expiry, use: value}]}
        - gap: 0.5
          valign: center
          row:
            - width: 0.5
              stack: [{barcode: barcode, height: 2.8}, {text: digits, role: barcode, size: 0.75, lines: 1}]
            - border: ink
              stroke: 0.12
              radius: 0.3
              pad: 0.35
              stack: [{text: price.key, role: key, use: key}, {text: price.value, role: price, use: value, size: 2.1}]
