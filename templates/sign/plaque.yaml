# A round plaque to someone who lived here.
kind: sign
content: memorial
weight: 0.4
stock: [metal, stone]
palette: ["#1f4f9e #f3f1ea #f3f1ea", "#1c4a36 #efe9d6 #dfc680", "#33291f #dcc488 #dcc488"]
staging: wall
outline: ellipse
size: [44, 56]
width: [12.5, 13.5]
layout:
  font: [serif+text, serif, sans+text]
  weight: [500, 700]
  align: center
  leading: 1.15
  finish: [plain, shadow]
  stack:
    - {shape: ring, width: 1, pad: 0.25}
    - y: 0.47
      width: 0.66
      gap: 0.12
      stack:
        - {shape: emblem, ems: 1.2, colour: accent}
        - {text: town, role: subtitle, size: 0.55, width: 0.8, case: upper, tracking: 0.1, lines: 1}
        - {text: name, role: title, size: 1.15, case: upper, lines: 2}
        - {text: years, role: date, size: 0.75, lines: 1}
        - {text: occupation, role: occupation, size: 0.75, width: 0.75, lines: 1}
