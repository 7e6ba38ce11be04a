# A painted shop board with a moulded frame.
kind: sign
content: shop_sign
stock: [wood, wood, metal]
palette: heritage
staging: wall
outline: [rectangle, rectangle, bevelled]
size: [84, 106]
width: [10, 12]
layout:
  font: serif
  weight: [500, 700]
  align: center
  pad: 0.18
  stack:
    - border: ink
      stroke: 0.035
      radius: [0, 0.25]
      pad: 0.35
      pad_x: 0.5
      gap: 0.3
      grow: 1
      valign: center
      row:
        - {text: number, role: house_number, hug: true, size: 0.5, colour: accent, chance: 0.5}
        - gap: 0.24
          stack:
            - text: name
              role: title
              font: [serif, serif, script, slab]
              weight: [600, 800]
              finish: [extrusion, shadow, gradient, texture]
              leading: 1.1
              lines: 2
            - gap: 0.6
              size: 0.4
              valign: center
              colour: accent
              row:
                - {rule: solid}
                - {text: trade, role: subtitle, hug: true, case: upper, tracking: [0.05, 0.25], lines: 1}
                - {rule: solid}
            - {text: trade, second: true, size: 0.32, lines: 1}
            - {text: since, role: slogan, size: 0.3, italic: 0.7, lines: 1, chance: 0.7}
