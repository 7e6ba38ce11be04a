# The name of a public place, with furigana in Japanese.
kind: sign
content: place_sign
takes_text: true
weight: 0.7
stock: [metal, stone, wood, plastic]
palette: [heritage, transit, road]
staging: [wall, post]
outline: [rectangle, rounded]
size: [70, 92]
width: [8, 10]
layout:
  font: [sans+text, serif, sans+rounded]
  weight: [500, 800]
  align: center
  valign: center
  pad: [0.5, 0.7]
  gap: 0.08
  stack:
    - {shape: icon, ems: [1.2, 1.7], colour: accent}
    - {text: town, role: subtitle, size: 0.5, case: [upper, none], tracking: [0, 0.15], lines: 1}
    - {text: place, role: title, lines: 2, leading: 1.1, case: [none, upper]}
    - {text: place, second: true, size: 0.48, lines: 1}
    - {rule: solid, width: 0.6, colour: accent, stroke: 0.03}
    - {text: street, role: address, size: 0.36, weight: 400, lines: 1}
