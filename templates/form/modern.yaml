# A designed form: white fields on a tinted page, under a coloured band.
kind: form
content: form
structure: form
traits: [form]
staging: [desk, desk, scanner]
palette: ["#e3edf5 #1b2430 #0b5a9c", "#e4f0e7 #1d2622 #0b6b45", "#f6e9dd #2a221e #a8431c", "#ebe7f3 #201d2a #4d2f86"]
size: [18, 20]
width: [41, 45]
aspect: [0.69, 0.74]
styles:
  pen: {font: hand, hand: [0.4, 0.9], weight: 400, case: none, colour: ["#1d2f86", "#23306b", "#1e1e24"], lines: 1, leading: 1.25}
  field: {fill: "#fdfdfc", border: faint, radius: [0, 0.4], height: 2.2, valign: center, pad_x: 0.6}
layout:
  font: sans+text
  stack:
    - fill: accent
      colour: ground
      pad: 1.4
      pad_x: 2.4
      gap: 1
      valign: center
      row:
        - stack: [{text: title, role: title, size: 1.9, weight: [400, 800], lines: 1}, {text: firm, role: header}]
        - {shape: [ring, cross, waves, diamond], ems: 3}
    - grow: 1
      pad: 1.4
      pad_x: 2.4
      gap: 0.5
      valign: spread
      stack:
        - {text: instruction, italic: 0.5, size: 0.9}
        - repeat: rows
          each:
            - gap: 1
              valign: end
              row:
                - repeat: .
                  each: &field
                    - gap: 0.15
                      stack:
                        - {text: key, role: question, weight: 600, size: 0.92}
                        - {stack: [{text: value, role: answer, use: pen, size: 1.35}], use: field}
        - {text: tick, role: heading, weight: 700, colour: accent, size: 1.1}
        - {stack: [{repeat: options, each: [{row: [{stack: [{text: value, role: answer, use: pen, size: 1.35, weight: 700, leading: 1, align: center}], ems: 1.5, height: 1.5, valign: center, border: accent, fill: "#fdfdfc"}, {text: key, role: question}], gap: 0.6, valign: center}]}], gap: 0.5}
        - {rule: solid, colour: accent}
        - {row: [{repeat: signed, each: *field}], gap: 1, valign: end}
        - {text: code, role: footer, size: 0.85, align: end}
