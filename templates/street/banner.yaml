# A tall, narrow banner. Chinese, Japanese and Korean run down it, and other scripts lie on their side.
kind: street
content: shop_name
stock: [fabric, plastic]
palette: [banner, bold, fascia, neon]
size: 40
width: [2, 2.3]
aspect: [0.2, 0.26]
layout:
  font: [sans+text, sans+heavy, serif, display, sans+rounded]
  weight: [500, 900]
  align: center
  pad: 0.15
  size: 1.2
  stack:
    - {shape: emblem, ems: 1, colour: accent, chance: 0.5}
    - grow: 1
      valign: stretch
      row:
        - choice:
            - {text: name, role: title, turn: 90, vertical: 1, valign: center, case: [none, upper], lines: 1}
            - {text: name, role: title, turn: -90, vertical: 1, valign: center, case: [none, upper], lines: 1}
