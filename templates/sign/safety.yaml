# A workplace safety sign: the symbol, over a panel in the colour of its class.
kind: sign
content: warning_sign
takes_text: true
weight: 1.3
stock: [plastic, metal]
palette: safety
staging: [wall, wall, post]
outline: [rounded, rectangle]
size: [52, 68]
width: [8.5, 10]
companions: [0, 1]
styles:
  panel: {pad: 0.45, radius: 0.25, grow: 1, valign: center, gap: 0.1}
layout:
  font: [sans+text, Arimo, sans+condensed]
  weight: [600, 800]
  align: center
  leading: 1.1
  pad: 0.5
  gap: 0.3
  stack:
    - when: warns
      width: 0.62
      stack:
        - {shape: triangle, width: 1, colour: "#f4c614"}
        - {shape: triangle_frame, width: 1, y: 0}
        - {shape: icon, width: 0.35, x: 0.5, y: 0.68}
    - when: forbids
      width: 0.58
      stack:
        - {shape: icon, width: 1, pad: 1}
        - {shape: forbidden, width: 0.99, y: 0.5, colour: "#c81e22"}
    - when: obliges
      width: 0.58
      stack:
        - {shape: disc, width: 1, colour: "#14529c"}
        - {shape: icon, width: 0.6, y: 0.45, colour: ground}
    - when: warns
      use: panel
      fill: "#f4c614"
      stack:
        - {text: heading, role: heading, size: 1.15, case: [upper, none], lines: 1}
        - &message {text: message, role: warning, size: 0.9, lines: 4}
        - &second {text: message, second: true, size: 0.6, lines: 3}
    - {when: forbids, use: panel, fill: "#c81e22", colour: ground, stack: [*message, *second]}
    - {when: obliges, use: panel, fill: "#14529c", colour: ground, stack: [*message, *second]}
    - size: 0.36
      weight: 400
      gap: 1
      row:
        - {text: owner, role: owner, align: start, lines: 2}
        - {text: reference, role: code, hug: true}
