# A registration card from a counter, filled in with a pen.
kind: form
content: form
structure: form
traits: [form]
stock: card
staging: desk
outline: [rectangle, rounded]
palette: ["#f4ead6 #3a2718 #7a2a1d", "#fbf6ea #2c2a26 #2f5d46", "#dfeaf0 #1b2430 #14456b", print]
size: [20, 23]
width: [40, 44]
aspect: [1.15, 1.28]
styles:
  pen: {font: hand, hand: [0.4, 0.9], weight: 400, case: none, colour: ["#1d2f86", "#23306b", "#1e1e24"], lines: 1, leading: 1.25}
layout:
  font: [serif+text, sans+text]
  pad: [1.7, 2.1]
  gap: 0.3
  valign: spread
  stack:
    - gap: 1.5
      colour: accent
      row: [{text: title, role: title, size: 1.45, weight: 700, lines: 1, grow: 2}, {text: firm, role: header, align: end, italic: 0.5, lines: 1}]
    - {rule: [double, solid], colour: accent, stroke: 0.08}
    - repeat: rows
      most: 5
      each:
        - gap: 1.2
          valign: end
          row:
            - repeat: .
              each: &line
                - gap: 0.35
                  stack:
                    - {stack: [{text: value, role: answer, use: pen, size: 1.35}], height: 2.1, valign: end, pad: 0.2, pad_x: 0.5, underline: accent, stroke: 0.05}
                    - {text: key, role: question, size: 0.82, case: [none, upper], colour: accent, lines: 1}
    - {row: [{repeat: signed, each: *line}], gap: 1.2, valign: end}
