# A page of a report: one column, with a figure, a table and footnotes.
kind: document
content: report
takes_text: true
structure: markdown
weight: 2
stock: [paper, paper, recycled]
staging: [desk, desk, scanner]
size: [18, 21]
width: [40, 44]
aspect: [0.7, 0.78]
styles:
  display: {font: [sans+text, serif+text, slab], weight: [600, 800], colour: [ink, accent]}
  body: {align: [start, justify]}
  small: {size: 0.88, italic: 0.4}
layout:
  font: [serif+text, serif+text, sans+text]
  pad: [2.2, 3]
  pad_x: [3, 4.2]
  gap: [0.4, 0.7]
  leading: [1.25, 1.45]
  stack:
    - {text: header, role: header, size: 0.85, colour: muted, align: [start, end, center], case: [none, upper], lines: 1, chance: 0.7}
    - {rule: [solid, none, none]}
    - {text: title, role: title, use: display, size: [1.5, 2], align: [start, center], leading: 1.15, lines: 2}
    - {text: byline, italic: 0.6, size: 0.9, colour: muted}
    - grow: 1
      gap: [0.4, 0.7]
      columns:
        - repeat: sections
          each:
            - {text: heading, role: heading, use: display, size: [1.05, 1.2], leading: 1.35}
            - repeat: paragraphs
              each: [{text: ., role: paragraph, use: body}]
            - repeat: bullets
              each: [{row: [{shape: dot, ems: 1, colour: accent}, {text: ., role: bullet}], gap: 0.3}]
            - when: figure
              chance: 0.3
              gap: 0.4
              stack:
                - {chart: figure.values, height: [12, 16], size: 0.85, font: sans+text}
                - {text: figure.caption, role: caption, use: small}
            - when: table
              chance: 0.4
              gap: 0.3
              stack:
                - {text: table.caption, role: caption, use: small}
                - {table: table.cells, gap: 0.25, rules: [header, rows, grid]}
    - when: footnotes
      chance: 0.6
      stack:
        - {rule: solid, width: 0.3, stroke: 0.04}
        - {repeat: footnotes, each: [{text: ., role: footnote, size: 0.85}]}
    - {text: page, role: page_number, size: 0.9, align: [center, end]}
