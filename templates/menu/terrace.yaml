# A bilingual card under a picture, with each heading in the margin.
kind: menu
content: short_menu
structure: json
stock: [card, plastic]
palette: [bistro, pack]
staging: [desk, wall]
outline: [rectangle, rounded]
size: [21, 23]
width: [29, 32]
layout:
  font: sans+text
  stack:
    - {space: [7, 9], picture: [coast, fields, mountains, skyline]}
    - fill: accent
      colour: ground
      pad: 0.6
      pad_x: 1.6
      gap: 0.35
      stack:
        - {text: name, role: title, font: [script, serif, display], size: 2.1, weight: 700, lines: 1}
        - {text: trade, role: subtitle, case: upper, tracking: 0.2, size: 0.9}
    - pad: 1.1
      pad_x: 1.6
      gap: 0.6
      grow: 1
      valign: center
      stack:
        - repeat: sections
          each:
            - gap: 1
              valign: start
              row:
                - width: 0.24
                  colour: accent
                  gap: 0.3
                  stack: [{text: heading, role: heading, weight: 800, size: 1.1, lines: 3}, {shape: icon, ems: 2}]
                - gap: 0.35
                  stack:
                    - repeat: items
                      each:
                        - stack:
                            - gap: 0.3
                              row: [{text: name, role: dish, hug: true, weight: 600}, {rule: [dotted, none]}, {text: price, role: price, hug: true}]
                            - {text: name, second: true, size: 0.86, italic: 0.7, colour: muted}
            - {rule: solid, colour: faint}
        - {text: address, role: address, size: 0.9, align: center}
