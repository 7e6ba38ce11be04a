# A paper in a journal: authors and an abstract above two columns.
kind: document
content: report
takes_text: true
structure: markdown
weight: 2
staging: [desk, scanner, scanner]
size: [17, 19]
width: [46, 50]
aspect: [0.72, 0.78]
styles:
  display: {weight: 700}
  body: {align: justify, indent: [0.8, 1.2]}
  small: {size: 0.9, align: [start, center]}
layout:
  font: serif+text
  pad: [2.2, 3]
  pad_x: [2.8, 3.6]
  gap: [0.6, 0.9]
  leading: [1.2, 1.32]
  stack:
    - size: 0.9
      gap: 1
      row: [{text: header, role: header, italic: 0.6, lines: 1}, {text: page, role: page_number, hug: true}]
    - {rule: [solid, double, none], stroke: 0.04}
    - {text: title, role: title, size: [1.6, 2], weight: [400, 800], align: center, lines: 2}
    - align: center
      gap: 1
      row:
        - repeat: authors
          each: [{stack: [{text: name, role: author}, {text: firm, size: 0.9, italic: 1}, {text: town, size: 0.9, italic: 1}]}]
    - {text: lead, role: paragraph, pad: 0.5, pad_x: [3, 5], align: justify, italic: 0.3, chance: 0.8}
    - grow: 1
      count: 2
      gap: [0.15, 0.5]
      columns:
        - repeat: sections
          each:
            - {text: heading, role: heading, use: display, size: [1.05, 1.2], leading: 1.35}
            - repeat: paragraphs
              each: [{text: ., role: paragraph, use: body}]
            - repeat: bullets
              each: [{row: [{shape: dot, ems: 1, colour: accent}, {text: ., role: bullet}], gap: 0.3}]
            - when: figure
              chance: 0.6
              gap: 0.4
              stack:
                - {chart: figure.values, height: [12, 16], size: 0.85, font: sans+text}
                - {text: figure.caption, role: caption, use: small}
            - when: table
              chance: 0.6
              gap: 0.3
              stack:
                - {text: table.caption, role: caption, use: small}
                - {table: table.cells, gap: 0.25, rules: [header, rows, grid]}
    - when: footnotes
      gap: 0.15
      chance: 0.6
      stack:
        - {rule: solid, width: 0.3, stroke: 0.04}
        - {repeat: footnotes, each: [{text: ., role: footnote, size: 0.85}]}
