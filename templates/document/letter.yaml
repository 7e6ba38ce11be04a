# A business letter on headed paper, signed in ink.
kind: document
content: letter
structure: markdown
staging: [desk, desk, scanner]
size: [18.5, 21]
width: [39, 42]
aspect: [0.7, 0.75]
styles:
  brand: {font: [sans, serif, slab], weight: [600, 800], colour: accent, case: [none, upper], lines: 2, leading: 1.1}
layout:
  font: [serif+text, sans+text]
  pad: [2, 2.6]
  pad_x: [3.2, 4.2]
  gap: 0.6
  leading: [1.25, 1.4]
  stack:
    - choice:
        - gap: 0.7
          valign: center
          row:
            - {shape: [diamond, ring, waves, burst, star], ems: 2.4, colour: accent}
            - {text: firm, role: title, use: brand, size: 1.45}
            - {stack: [{repeat: sender, each: [{text: ., role: header}]}], size: 0.85, align: end}
        - align: center
          stack:
            - {text: firm, role: title, use: brand, size: 1.8}
            - {repeat: sender, most: 2, each: [{text: ., role: header, size: 0.85}]}
            - {rule: [solid, double], colour: accent}
    - {space: [0.4, 1.4]}
    - {stack: [{repeat: recipient, each: [{text: ., role: address}]}], width: 0.7}
    - {text: date, align: [end, start]}
    - {text: subject, role: heading, weight: 700}
    - {text: greeting}
    - grow: 1
      gap: 0.6
      stack:
        - gap: 0.6
          cut: true
          stack: [{repeat: paragraphs, each: [{text: ., role: paragraph, align: [start, justify]}]}]
        - {text: closing}
        - {text: signature, role: signature, font: hand, hand: 0.7, size: 1.6, colour: "#22318a", lines: 1}
        - {text: signer}
        - {text: enclosure, size: 0.9, chance: 0.6}
    - {rule: solid, colour: accent, stroke: 0.05}
    - size: 0.82
      gap: 1
      colour: muted
      row: [{repeat: imprint, each: [{stack: [{repeat: ., each: [{text: ., role: footer, lines: 1}]}]}]}]
