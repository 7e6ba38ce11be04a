# A garment's card tag.
kind: label
content: garment_tag
weight: 0.7
stock: [card, recycled]
palette: [bistro, warm]
staging: desk
outline: tag
size: [27, 32]
width: [14, 15.5]
layout:
  font: [sans+text, serif+text]
  align: center
  valign: center
  pad: 1.1
  gap: 0.4
  stack:
    - {shape: disc, ems: 1.3, pad: 0.25, radius: 0.65, fill: "#b5a680", colour: "#2a221c"}
    - {space: 0.6}
    - {shape: emblem, ems: 2.4, colour: accent}
    - {text: brand, role: brand, font: [serif, sans+wide, script], size: 1.7, weight: 700, leading: 1.1, lines: 2}
    - {rule: solid, width: 0.3, colour: accent}
    - {text: name, role: title, size: 1.1, lines: 2}
    - {text: origin, role: origin, size: 0.7, lines: 2}
    - fill: "#fbfbf9"
      colour: "#161618"
      font: sans+text
      radius: 0.3
      pad: 0.5
      gap: 0.1
      stack:
        - size: 0.7
          row: [{text: article.key, role: key, align: start, lines: 1}, {text: article.value, role: code, hug: true}]
        - {barcode: barcode, height: 2.4}
        - {text: digits, role: barcode, size: 0.7, tracking: 0.1, lines: 1}
        - {text: price.value, role: price, size: 1.8, weight: 700, lines: 1}
