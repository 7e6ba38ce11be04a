# A polite instruction, signed by whoever owns the place.
kind: sign
content: notice_sign
takes_text: true
weight: 1.3
stock: [plastic, metal, brushed, card]
palette: [pack, road, heritage, plaque, transit]
staging: [wall, wall, post]
outline: [rounded, rectangle]
size: [56, 74]
width: [10, 13]
companions: [0, 1]
styles:
  small: {size: 0.45, weight: [400, 500]}
layout:
  font: [sans+text, sans+text, serif+text, sans+rounded]
  weight: [500, 800]
  leading: 1.15
  choice:
    - pad: 0.3
      align: center
      stack:
        - border: [accent, none]
          stroke: 0.06
          radius: 0.3
          pad: 0.7
          gap: 0.25
          grow: 1
          valign: center
          stack:
            - {shape: icon, ems: [1.8, 2.6], colour: accent, chance: 0.7}
            - &message {text: message, role: notice, case: [none, none, upper], lines: 4}
            - &second {text: message, second: true, size: 0.62, weight: 400, lines: 3}
            - {rule: [solid, none], width: 0.4, colour: accent, stroke: 0.04}
            - &owner {use: small, stack: [{text: owner, role: owner, lines: 2}, {text: contact, role: contact, lines: 1}]}
    - valign: stretch
      row:
        - {fill: accent, width: 0.28, pad: 0.45, valign: center, stack: [{shape: icon, width: 1, colour: ground}]}
        - pad: 0.6
          gap: 0.25
          valign: center
          stack:
            - {text: heading, role: heading, size: 0.6, colour: accent, case: upper, lines: 1}
            - *message
            - *second
            - *owner
