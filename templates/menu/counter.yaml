# The panels over a café's counter.
kind: menu
content: cafe_menu
structure: json
stock: [plastic, slate]
palette: [chalk, fascia, warm]
staging: [wall, hung]
size: [21, 24]
width: [50, 54]
styles:
  display: {font: [sans+condensed, display, slab, sans+rounded], weight: [700, 900], case: [upper, none]}
layout:
  font: [sans+condensed, sans+text]
  weight: [500, 600]
  border: ["#18181a", "#6b4a2e", "#b4b6b9"]
  stroke: 0.4
  pad: 1.3
  gap: 0.8
  stack:
    - gap: 0.8
      valign: center
      row:
        - {shape: emblem, ems: 3, colour: accent}
        - {text: name, role: title, use: display, size: 2.4, lines: 1, grow: 2}
        - {text: tagline, role: slogan, align: end, colour: accent, lines: 2}
    - gap: 1.4
      grow: 1
      valign: start
      row:
        - repeat: sections
          each:
            - gap: 0.45
              stack:
                - {text: heading, role: heading, use: display, size: 1.3, fill: accent, colour: ground, pad: 0.2, radius: [0, 0.4], align: center, lines: 1}
                - repeat: items
                  each:
                    - gap: 0.5
                      underline: [faint, none]
                      pad: 0.12
                      row:
                        - {text: name, role: dish, leading: 1.1, lines: 2}
                        - {text: price, role: price, hug: true, colour: accent, weight: 700}
    - {text: footer, role: footer, align: center, size: 0.9}
