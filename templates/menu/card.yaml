# A restaurant's card, with dot leaders.
kind: menu
content: menu
structure: json
weight: 1.5
stock: [card, paper, recycled]
palette: bistro
staging: [desk, desk, wall]
size: [19, 22]
width: [28, 31]
styles:
  display: {font: [serif, script, slab, display], weight: [600, 800], colour: accent, align: center}
layout:
  font: [serif+text, serif+text, sans+text]
  pad: 0.8
  stack:
    - border: [accent, ink, none]
      stroke: [0.05, 0.12]
      pad: 1.2
      pad_x: 1.8
      gap: [0.15, 0.3]
      grow: 1
      valign: center
      stack:
        - {shape: emblem, ems: 2.2, align: center, colour: accent, chance: 0.6}
        - {text: name, role: title, use: display, size: [2, 2.5], leading: 1.35, lines: 2}
        - {text: trade, role: subtitle, align: center, case: upper, tracking: 0.2, size: 0.95}
        - repeat: sections
          each:
            - {space: 0.2}
            - gap: 0.7
              valign: center
              colour: accent
              row:
                - &side {rule: solid}
                - {text: heading, role: heading, use: display, size: 1.35, hug: true, lines: 1}
                - *side
            - repeat: items
              most: 4
              each:
                - gap: 0.3
                  row: [{text: name, role: dish, hug: true}, {rule: dotted}, {text: price, role: price, hug: true, weight: 600}]
        - {space: 0.5}
        - {text: footer, role: footer, align: center, italic: 0.7, size: 0.95}
