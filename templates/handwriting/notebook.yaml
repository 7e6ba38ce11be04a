# A student's notes on a ruled page with a margin.
kind: handwriting
stock: notepaper
content: study_notes
palette: pen
staging: [desk, desk, scanner]
size: [25, 30]
width: [27, 31]
aspect: [0.72, 0.8]
styles:
  ruled: {ruling: lines, pad: 1.6}
layout:
  font: hand
  hand: [0.45, 1]
  leading: 1.7
  valign: stretch
  row:
    - use: ruled
      ems: [3, 3.8]
      pad_x: 0
      stack: [{shape: disc, ems: 0.8, colour: "#6b6258", x: 0.4, y: 0.22}, {shape: disc, ems: 0.8, colour: "#6b6258", x: 0.4, y: 0.78}]
    - {space: 1, ems: 0.05, fill: "#dd8f92"}
    - use: ruled
      pad_x: 0.6
      columns:
        - repeat: sections
          each:
            - {text: heading, role: heading, colour: accent, case: [none, none, upper], weight: [400, 700]}
            - {text: text, role: paragraph}
            - {repeat: points, each: [{text: ., role: bullet, before: "- ", indent: 0.8}]}
            - {space: 1.7}
