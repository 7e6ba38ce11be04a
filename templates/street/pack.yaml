# The front of a packet.
kind: street
content: product
stock: card
palette: [pack, bold, playbill, heritage]
size: 40
width: [4.5, 6]
aspect: [0.7, 0.9]
layout:
  font: [sans+rounded, sans+heavy, sans+text, slab]
  weight: [600, 900]
  align: center
  pad: 0.3
  gap: 0.1
  valign: spread
  stack:
    - {text: brand, role: brand, font: [script, display, serif, sans+heavy], size: 1.15, curve: [-30, 70], case: [none, upper], finish: [plain, outline, shadow], leading: 1.1, lines: 1}
    - choice:
        - {space: [1.2, 2], picture: any}
        - {shape: emblem, width: [0.3, 0.45], colour: accent}
    - {text: name, role: title, size: 0.8, case: [none, upper], leading: 1.05, lines: 2}
