# The rules at the gate of a park.
kind: sign
content: rules_sign
takes_text: true
weight: 0.7
stock: [metal, plastic, wood]
palette: [heritage, road, pack]
staging: [post, wall]
outline: [rounded, rectangle]
size: [28, 34]
width: [19, 22]
layout:
  font: sans+text
  stack:
    - fill: accent
      colour: ground
      pad: 0.9
      align: center
      stack:
        - {text: welcome, role: subtitle, italic: 0.4, lines: 1}
        - {text: title, role: title, font: [serif, sans+text, slab], size: 1.8, weight: 700, leading: 1.1, lines: 2}
        - {text: hours, role: hours, size: 0.85, lines: 1}
    - pad: 1.1
      gap: 0.6
      grow: 1
      valign: center
      stack:
        - repeat: rules
          each:
            - gap: 0.8
              valign: center
              row:
                - {shape: icon, ems: 2.4, pad: 0.4, radius: [0.2, 1.2], fill: ink, colour: ground}
                - stack:
                    - {text: rule, role: notice, weight: 600, size: 1.05, lines: 2, leading: 1.15}
                    - {text: rule, second: true, size: 0.75, lines: 1}
        - {rule: solid, colour: accent}
        - {text: contact, role: contact, size: 0.8, align: center}
