# Today's dishes in chalk, in a wooden frame.
kind: menu
content: short_menu
structure: json
weight: 1.5
stock: slate
palette: chalk
staging: wall
size: [28, 34]
width: [19, 21]
layout:
  font: hand
  hand: [0.3, 0.6]
  finish: rough
  weight: [400, 700]
  fill: ["#7a5232", "#a57a4a", "#4a3020", "#c09a66"]
  pad: 0.8
  stack:
    - fill: ground
      border: "#17120e"
      stroke: 0.1
      pad: 1
      gap: 0.25
      grow: 1
      valign: center
      stack:
        - {text: name, role: title, font: hand, size: 1.9, align: center, leading: 1.15, lines: 2, turn: [-2.5, 1.5]}
        - repeat: sections
          each:
            - gap: 0.5
              valign: center
              align: center
              pad: 0.25
              colour: [accent, accent, "#f3b7b0", "#b8e0b0"]
              vary: true
              row:
                - {shape: icon, ems: 1.1, chance: 0.6}
                - {text: heading, role: heading, size: 1.3, hug: true, case: [upper, none], lines: 1}
            - repeat: items
              each:
                - gap: 0.4
                  row:
                    - {text: name, role: dish, hug: true, lines: 2}
                    - {rule: [dotted, none], colour: muted}
                    - {text: price, role: price, hug: true, colour: accent}
        - {space: 0.3}
        - {text: footer, role: footer, size: 0.8, align: center, chance: 0.6}
