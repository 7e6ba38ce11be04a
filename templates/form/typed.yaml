# A record with one question to a line, filled in on a typewriter and stamped.
kind: form
content: form
structure: form
traits: [form]
stock: [paper, recycled]
staging: [scanner, scanner, desk]
palette: [print, "#efe6cd #2b2621 #2b2621"]
size: [18, 21]
width: [39, 43]
aspect: [0.72, 0.78]
styles:
  pen: {font: hand, hand: [0.4, 0.9], weight: 400, case: none, colour: ["#1d2f86", "#23306b", "#1e1e24"], lines: 1, leading: 1.25}
  stamp: {hug: true, pad_x: 0.8, size: 1.25, font: [sans, slab], weight: 800, case: upper, align: center, lines: 1, pad: 0.35, stroke: 0.1, radius: [0, 0.5], turn: [-12, 12], finish: rough}
  typed: {font: mono, case: [upper, none], colour: ["#1e1e24", "#2a2f55"], finish: [plain, rough], lines: 1}
layout:
  font: [serif+text, sans+text]
  pad: [2.4, 3.2]
  gap: 0.4
  valign: spread
  stack:
    - {row: [{text: firm, role: header, weight: 700}, {text: code, role: header, hug: true}], gap: 1}
    - {text: title, role: title, size: 1.5, weight: 700, case: upper, tracking: [0, 0.1], align: center, pad: 0.5, lines: 1}
    - repeat: rows
      each:
        - repeat: .
          each:
            - gap: 0.6
              valign: end
              row:
                - {text: key, role: question, width: 0.33, after: ["", ":"], lines: 1}
                - {stack: [{text: value, role: answer, use: typed, size: 1.05}], height: 1.6, valign: end, underline: muted, stroke: 0.04, pad_x: 0.4}
    - {space: 0.3}
    - {text: tick, role: heading, italic: 1}
    - repeat: options
      each: [{row: [{text: key, role: question}, {stack: [{text: value, role: answer, use: pen, size: 1.35, weight: 700, leading: 1, align: center}], ems: 1.5, height: 1.5, valign: center, border: ink}], gap: 0.6, valign: center}]
    - {rule: solid}
    - gap: 1.5
      valign: center
      row:
        - repeat: signed
          each: [{stack: [{text: key, role: question, size: 0.9}, {text: value, role: answer, use: pen, size: 1.4}], gap: 0.3}]
        - {text: stamp, role: stamp, use: stamp, colour: "#5b3590", border: "#5b3590", chance: 0.8}
