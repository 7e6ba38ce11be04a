# Questions with a line beside each, filled in with a pen.
kind: form
content: form
structure: form
traits: [form]
stock: [paper, recycled]
staging: [desk, desk, scanner]
size: [18, 21]
width: [44, 48]
aspect: [0.74, 0.82]
styles:
  pen: {font: hand, hand: [0.4, 0.9], weight: 400, case: none, colour: ["#1d2f86", "#23306b", "#1e1e24"], lines: 1, leading: 1.25}
  stamp: {hug: true, pad_x: 0.8, size: 1.25, font: [sans, slab], weight: 800, case: upper, align: center, lines: 1, pad: 0.35, stroke: 0.1, radius: [0, 0.5], turn: [-12, 12], finish: rough}
  line: {underline: muted, height: 2, valign: end, pad_x: 0.4, stroke: 0.05}
layout:
  font: [serif+text, sans+text]
  pad: [2.4, 3]
  gap: 0.7
  valign: spread
  stack:
    - align: center
      gap: 0.2
      stack:
        - {text: firm, role: header, case: upper, tracking: 0.08}
        - {text: title, role: title, size: [1.6, 2], weight: 700, lines: 1}
        - {text: instruction, italic: 1, size: 0.9}
    - {rule: [double, solid]}
    - repeat: rows
      each:
        - gap: 1
          valign: end
          row:
            - repeat: .
              each:
                - gap: 0.4
                  valign: end
                  row:
                    - {text: key, role: question, hug: true, after: ":"}
                    - {stack: [{text: value, role: answer, use: pen, size: 1.35}], use: line}
    - {text: tick, role: heading, weight: 700}
    - {stack: [{repeat: options, each: [{row: [{stack: [{text: value, role: answer, use: pen, size: 1.35, weight: 700, leading: 1, align: center}], ems: 1.5, height: 1.5, valign: center, border: ink}, {text: key, role: question}], gap: 0.6, valign: center}]}], gap: 0.6}
    - {text: declaration, italic: 0.5}
    - gap: 1.5
      valign: center
      row:
        - repeat: signed
          each: [{stack: [{stack: [{text: value, role: answer, use: pen, size: 1.4}], use: line}, {text: key, role: question, size: 0.9}], gap: 0.3}]
        - {text: stamp, role: stamp, use: stamp, colour: "#3a3f9e", border: "#3a3f9e", chance: 0.5}
    - {text: code, role: footer, size: 0.85}
