# A wide menu in two columns, with a note under each dish.
kind: menu
content: menu
structure: json
stock: [card, paper]
palette: bistro
staging: [desk, desk, scanner]
size: [19, 20]
width: [45, 48]
styles:
  display: {font: [sans+condensed, serif, slab, sans+heavy], weight: [600, 800], case: [upper, none]}
  heading: {size: 1.35, colour: accent, underline: accent, stroke: 0.08, lines: 1, pad: 0.1, pad_x: 0}
  leader: {colour: muted}
layout:
  font: [sans+text, serif+text]
  leading: 1.2
  stack:
    - fill: accent
      colour: ground
      pad: 0.9
      pad_x: 2
      gap: 1
      valign: center
      row:
        - {shape: emblem, ems: 3}
        - stack:
            - {text: name, role: title, use: display, size: 2.3, lines: 1}
            - {text: tagline, role: slogan, italic: 0.5, lines: 1}
        - {text: title, role: subtitle, use: display, size: 1.6, hug: true}
    - pad: 1
      pad_x: 2
      gap: 2.4
      valign: start
      grow: 1
      row:
        - gap: 0.45
          stack:
            - {text: sections.0.heading, role: heading, use: [display, heading]}
            - repeat: sections.0.items
              most: 3
              each: &dish
                - stack:
                    - gap: 0.3
                      row:
                        - {text: name, role: dish, hug: true, weight: 700, size: 1.05}
                        - {rule: dotted, use: leader}
                        - {text: price, role: price, hug: true, weight: 700}
                    - {text: note, role: description, size: 0.95, colour: muted}
            - {text: sections.1.heading, role: heading, use: [display, heading]}
            - {repeat: sections.1.items, most: 4, each: *dish}
        - gap: 0.45
          stack:
            - {text: sections.2.heading, role: heading, use: [display, heading]}
            - {repeat: sections.2.items, most: 3, each: *dish}
            - {text: sections.3.heading, role: heading, use: [display, heading]}
            - {repeat: sections.3.items, most: 4, each: *dish}
    - fill: tint
      pad: 0.6
      pad_x: 2
      gap: 1
      size: 0.95
      row: [{text: address, role: address, grow: 1.4}, {text: contact, role: contact, align: end}]
