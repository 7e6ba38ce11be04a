# The front of a newspaper or newsletter: a masthead, a photograph and three columns.
kind: document
content: report
takes_text: true
structure: markdown
weight: 1.5
stock: [recycled, recycled, paper]
staging: [desk, desk, scanner]
palette: ["#ece9e1 #1f1e1d #1f1e1d", "#efece4 #222224 #9c1f22", "#f3e2d2 #24201e #14456b", print]
size: [17, 18]
width: [50, 55]
aspect: [0.72, 0.8]
styles:
  display: {font: [serif+text, sans+condensed, slab], weight: [700, 900]}
  body: {align: [justify, justify, start], indent: 0.9}
layout:
  font: serif+text
  pad: [1.8, 2.4]
  gap: 0.35
  leading: [1.17, 1.28]
  stack:
    - {text: masthead, role: header, font: [serif, slab], size: [2.8, 3.6], weight: [700, 900], colour: accent, align: center, leading: 1.1, lines: 1}
    - {rule: [double, solid], stroke: 0.08}
    - size: 0.9
      gap: 1
      font: sans+text
      row: [{text: header, role: header, case: [none, upper], lines: 1}, {text: page, role: page_number, hug: true}]
    - {rule: solid, stroke: 0.05}
    - {text: title, role: title, use: display, size: [2, 2.7], leading: 1.15, lines: 1}
    - chance: 0.75
      gap: 1.5
      valign: start
      row:
        - width: 0.655
          gap: 0.3
          stack:
            - {space: [11, 15], picture: [street, skyline, park, coast, fields, mountains]}
            - {text: caption, role: caption, font: sans+text, size: 0.88}
        - {stack: [{text: byline, font: sans+text, size: 0.9, colour: accent}, {text: lead, role: paragraph, weight: 700, size: 1.05}], gap: 0.5}
    - {rule: solid, stroke: 0.05}
    - grow: 1
      count: 3
      gap: [0.1, 0.35]
      columns:
        - repeat: sections
          each:
            - {text: heading, role: heading, use: display, size: [1.05, 1.2], leading: 1.35}
            - repeat: paragraphs
              each: [{text: ., role: paragraph, use: body}]
            - repeat: bullets
              each: [{row: [{shape: dot, ems: 1, colour: accent}, {text: ., role: bullet}], gap: 0.3}]
