# A framed label on a bottle of dark glass.
kind: label
content: bottle_label
weight: 0.7
stock: plastic
palette: bistro
staging: desk
outline: bottle
traits: [round]
size: [24, 28]
width: [18, 20]
layout:
  font: serif+text
  align: center
  fill: ["#16261a", "#2c1a0e", "#1c0e12", "#3c4a1a"]
  stack:
    - {shape: square, width: 0.34, colour: ["#8c1a22", "#b8963e", "#1b1b1d"]}
    - {space: 12}
    - fill: ground
      grow: 1
      pad: 0.7
      pad_x: 1.6
      stack:
        - border: [accent, none]
          pad: 0.8
          gap: 0.35
          grow: 1
          valign: center
          stack:
            - {shape: emblem, ems: 2.6, colour: accent}
            - {text: brand, role: brand, font: [serif, script], weight: 700, size: 2, leading: 1.1, lines: 2}
            - {text: slogan, role: slogan, size: 0.8, italic: 1, lines: 2}
            - {space: 4, picture: [fields, mountains], chance: 0.5}
            - {text: name, role: title, size: 1.4, case: upper, tracking: 0.1, weight: 600, colour: accent, lines: 2}
            - {text: town, role: origin, lines: 1}
            - {rule: solid, width: 0.4, colour: accent}
            - {text: maker, role: maker, size: 0.78, lines: 2}
            - {text: net.value, role: quantity, weight: 600}
    - {space: 2.2}
