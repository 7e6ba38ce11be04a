# A narrow, centred card with generous space.
kind: menu
content: short_menu
structure: json
stock: [card, recycled]
palette: [bistro, warm]
staging: desk
outline: [rectangle, rounded, arched]
size: [20, 23]
width: [22, 25]
styles:
  display: {font: [script, serif, sans+wide], weight: [400, 700]}
layout:
  font: [serif+text, serif+text, sans+text]
  align: center
  valign: center
  leading: 1.2
  pad: 2
  gap: 0.5
  stack:
    - {shape: emblem, ems: 2, colour: accent}
    - {text: name, role: title, use: display, size: 2.1, leading: 1.25, lines: 2}
    - {text: tagline, role: slogan, size: 0.9, colour: muted}
    - repeat: sections
      each:
        - gap: 0.4
          valign: center
          colour: accent
          width: 0.5
          row: [{rule: solid}, {shape: diamond, ems: 0.5}, {rule: solid}]
        - {text: heading, role: heading, size: 1.2, case: upper, tracking: 0.18, colour: accent, weight: 600, lines: 1}
        - repeat: items
          most: 3
          each:
            - stack:
                - gap: 0.8
                  row: [{text: name, role: dish, hug: true, weight: 700}, {text: price, role: price, hug: true, colour: accent}]
                - {text: note, role: description, size: 0.9, italic: 0.8}
    - {space: 0.3}
    - {text: contact, role: contact, size: 0.9, colour: muted}
