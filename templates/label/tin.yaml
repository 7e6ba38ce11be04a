# A paper label round a tin.
kind: label
content: tin_label
stock: plastic
palette: [playbill, heritage, fascia]
staging: desk
traits: [round]
size: [24, 28]
width: [20, 22]
aspect: [0.7, 0.8]
layout:
  font: [sans+text, slab+text]
  align: center
  stack:
    - &rim {space: 0.7, fill: "#c4c6c8", underline: "#77797c", stroke: 0.15}
    - grow: 1
      gap: 0.3
      stack:
        - {space: 0.3}
        - {text: brand, role: brand, font: [script, slab, serif], weight: 800, size: 1.7, width: 0.74, fill: accent, colour: ground, pad: 0.3, pad_x: 0.6, radius: [0.2, 1], lines: 1}
        - {text: slogan, role: slogan, size: 0.8, italic: 0.5, width: 0.76, lines: 1}
        - {text: name, role: title, font: [display, sans+heavy, slab+heavy], weight: 900, size: 2.5, leading: 1, width: 0.76, case: [upper, none], finish: [plain, shadow], lines: 2}
        - {text: name, second: true, size: 1.1, width: 0.76, lines: 1}
        - picture: fields
          grow: 1
          height: 4
          stack: []
        - {text: origin, role: origin, size: 0.8, width: 0.76, lines: 1}
        - gap: 0.4
          width: 0.76
          row: [{text: net.key, role: key, hug: true, size: 0.85}, {text: net.value, role: quantity, hug: true, size: 1.3, weight: 700}]
    - *rim
