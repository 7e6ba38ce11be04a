# An official form: a grid of boxes, each with its question in the corner.
kind: form
content: form
structure: form
traits: [form]
staging: [desk, scanner, scanner]
palette: [print, "#f6efc9 #1f1f22 #1f1f22", "#e6eef3 #1b2430 #1b2430", "#f5e3e3 #261e1f #261e1f"]
size: [18, 21]
width: [42, 46]
aspect: [0.7, 0.77]
styles:
  pen: {font: hand, hand: [0.4, 0.9], weight: 400, case: none, colour: ["#1d2f86", "#23306b", "#1e1e24"], lines: 1, leading: 1.25}
  stamp: {hug: true, pad_x: 0.8, size: 1.25, font: [sans, slab], weight: 800, case: upper, align: center, lines: 1, pad: 0.35, stroke: 0.1, radius: [0, 0.5], turn: [-12, 12], finish: rough}
  cell: {border: ink, stroke: 0.04, pad: 0.25, pad_x: 0.5, height: 3.8}
  band: {fill: accent, colour: ground, pad: 0.25, pad_x: 0.5, weight: 700}
layout:
  font: [sans+text, sans+condensed]
  pad: [2, 2.6]
  gap: 0.6
  valign: spread
  stack:
    - gap: 1
      valign: center
      row:
        - {text: code, role: header, hug: true, size: 1.4, weight: 800, border: ink, stroke: 0.1, pad: 0.35}
        - stack: [{text: title, role: title, size: 1.7, weight: 800, case: [none, upper], lines: 1}, {text: firm, role: header}]
    - stack:
        - {text: instruction, role: heading, use: band}
        - repeat: rows
          each:
            - valign: stretch
              row:
                - repeat: .
                  each: &cell
                    - use: cell
                      gap: 0.15
                      stack: [{text: key, role: question, size: 0.88}, {text: value, role: answer, use: pen, size: 1.4, pad_x: 0.5}]
    - stack:
        - {text: tick, role: heading, use: band}
        - {stack: [{repeat: options, each: [{row: [{stack: [{text: value, role: answer, use: pen, size: 1.35, weight: 700, leading: 1, align: center}], ems: 1.5, height: 1.5, valign: center, border: ink}, {text: key, role: question}], gap: 0.6, valign: center}]}], gap: 0.5, use: cell, pad: 0.7}
    - {text: declaration, weight: 700}
    - {row: [{repeat: signed, each: *cell}], valign: stretch}
    - fill: tint
      border: ink
      pad: 0.7
      gap: 1.5
      valign: center
      row:
        - gap: 0.7
          stack:
            - {text: office, role: heading, weight: 700, case: upper, size: 0.9}
            - repeat: clerk
              each: [{row: [{text: key, role: question, hug: true, after: ":"}, {text: value, role: answer, use: pen, size: 1.25}], gap: 0.8}]
        - {text: stamp, role: stamp, use: stamp, colour: "#b0282e", border: "#b0282e", chance: 0.8}
