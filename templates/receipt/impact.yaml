# An old cash register's slip: wide letters in a purple or black ribbon.
kind: receipt
content: receipt
structure: json
weight: 0.6
stock: [thermal, recycled]
traits: [form]
palette: [thermal, "#f3f0e6 #463c86 #463c86", "#f4ecd0 #33343c #33343c"]
staging: [desk, scanner]
outline: torn
size: [21, 28]
width: [17, 22]
layout:
  font: mono
  case: upper
  weight: [300, 500]
  stretch: [0.8, 1.1]
  tracking: [0, 0.08]
  leading: [1.3, 1.6]
  finish: [rough, plain]
  pad: [1.5, 2.5]
  pad_x: [0.7, 1.2]
  stack:
    - {text: store, role: title, align: center, stretch: [1, 1.5]}
    - {text: phone, align: center}
    - {space: 0.8}
    - repeat: meta
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.6}]
    - {space: 0.8}
    - repeat: items
      each: [{row: [{text: qty, hug: true}, {text: name}, {text: amount, hug: true}], gap: 0.6}]
    - {rule: dashed, width: 0.4, align: end}
    - repeat: sums
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {row: [{text: total.key}, {text: total.value, hug: true, stretch: [1.1, 1.6]}], gap: 0.5}
    - repeat: payment
      each: [{row: [{text: key}, {text: value, hug: true}], gap: 0.5}]
    - {text: footer, role: footer, align: center, pad: 0.7}
