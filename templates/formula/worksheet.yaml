# A sheet of printed exercises, with the pupil's name written in.
kind: formula
structure: latex
content: worksheet
staging: [desk, scanner]
size: [23, 27]
width: [32, 35]
aspect: [0.85, 1.05]
layout:
  font: [sans+text, serif+text]
  pad: [1.8, 2.3]
  gap: 0.6
  stack:
    - {text: school, role: header, size: 0.8, case: upper, colour: muted}
    - {text: title, role: title, size: [1.4, 1.7], weight: 700, colour: accent, lines: 1}
    - gap: 1
      row:
        - repeat: heading
          each:
            - gap: 0.4
              row:
                - {text: key, hug: true, after: ":", size: 0.9}
                - {text: value, font: hand, hand: 0.7, size: 1.15, colour: "#1d2f86", underline: muted, stroke: 0.04, pad_x: 0.4, lines: 1}
    - {space: 0.5}
    - grow: 1
      gap: 0.5
      stack:
        - repeat: rows
          each:
            - grow: 1
              gap: 0.5
              valign: stretch
              row:
                - repeat: .
                  each:
                    - border: [faint, ground]
                      radius: [0, 0.5]
                      pad: 0.5
                      gap: 0.6
                      row: [{text: number, role: label, hug: true, weight: 700, colour: accent, after: [".", ")"]}, {formula: formula, size: 1.1}]
