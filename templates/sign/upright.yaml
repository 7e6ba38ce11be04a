# A tall board. Chinese, Japanese and Korean run down it, and other scripts lie on their side.
kind: sign
content: shop_sign
stock: [wood, plastic, fabric]
palette: banner
staging: [wall, hung]
size: [84, 104]
width: [3.3, 3.7]
aspect: [0.33, 0.38]
styles:
  down: {turn: 90, vertical: 1, lines: 1, valign: center}
layout:
  font: [serif, sans+heavy, display]
  weight: [700, 900]
  align: center
  pad: 0.12
  stack:
    - border: [accent, ink, none]
      stroke: 0.05
      grow: 1
      pad: 0.25
      gap: 0.15
      stack:
        - {shape: icon, ems: 1.1, colour: accent}
        - grow: 1
          valign: stretch
          row:
            - {text: name, role: title, use: down, width: 0.66, size: 1.05, lines: 1, finish: [plain, plain, shadow]}
            - {text: trade, role: subtitle, use: down, width: 0.34, size: 0.5, colour: accent}
        - {text: phone, role: contact, font: sans+condensed, size: 0.27, weight: 600, lines: 2}
