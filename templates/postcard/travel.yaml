# An upright card in the manner of a railway poster.
kind: postcard
content: postcard_front
takes_text: true
stock: card
palette: [postcard, playbill]
staging: [desk, wall]
outline: [rectangle, rounded]
size: [24, 28]
width: [21, 23]
aspect: [0.68, 0.72]
layout:
  font: [sans, serif+text]
  align: center
  pad: 1
  gap: 0.2
  stack:
    - {picture: [coast, mountains, fields, skyline], grow: 1, height: 10, border: ink, stack: []}
    - {text: town, role: title, font: [sans+wide, sans+condensed, display, serif], weight: 800, size: 2.6, leading: 1.1, case: upper, tracking: [0, 0.1], colour: accent, lines: 2}
    - {text: town, second: true, size: 1.1, lines: 1}
    - {text: caption, role: caption, case: [upper, none], tracking: 0.06, lines: 2}
    - size: 0.75
      colour: muted
      row: [{text: publisher, role: publisher, align: start, lines: 1}, {text: serial, role: code, hug: true}]
