# Lit letters on a dark panel.
kind: sign
content: shop_sign
weight: 0.7
stock: plastic
palette: neon
staging: [wall, hung]
outline: [rounded, rectangle]
size: [76, 100]
width: [8, 10]
layout:
  font: [sans+rounded, sans]
  weight: [400, 600]
  finish: glow
  align: center
  pad: 0.3
  stack:
    - border: [accent, ink, none]
      stroke: 0.04
      radius: 0.5
      pad: 0.5
      gap: 0.16
      grow: 1
      valign: center
      stack:
        - {shape: icon, ems: 1.1, colour: accent, chance: 0.5}
        - {text: name, role: title, font: [script, script, sans+rounded], size: 1.1, leading: 1.1, lines: 2}
        - {text: trade, role: subtitle, size: 0.55, colour: accent, case: upper, tracking: 0.12, lines: 1}
        - {text: offer, role: offer, size: 0.4, lines: 1, chance: 0.6}
