# A page of a report or a book: one column.
kind: document
content: article
takes_text: true
structure: markdown
weight: 2
stock: [paper, paper, recycled]
staging: [desk, desk, scanner]
size: [18, 22]
width: [36, 42]
aspect: [0.7, 0.78]
styles:
  display: {font: [sans, serif+text, slab], weight: [600, 800], colour: [ink, accent]}
layout:
  font: [serif+text, serif+text, sans+text]
  pad: [1.8, 2.6]
  pad_x: [2.4, 3.6]
  gap: [0.4, 0.8]
  leading: [1.2, 1.45]
  stack:
    - {text: header, role: header, size: 0.8, colour: muted, align: [start, end, center], case: [none, upper], lines: 1, chance: 0.7}
    - {rule: [solid, none, none]}
    - {text: title, role: title, use: display, size: [1.5, 2], align: [start, center], leading: 1.15, lines: 2}
    - {text: byline, italic: 0.6, size: 0.9, colour: muted}
    - grow: 1
      gap: [0.35, 0.7]
      columns:
        - repeat: sections
          each:
            - {text: heading, role: heading, use: display, size: [1.05, 1.25]}
            - repeat: paragraphs
              each: [{text: ., role: paragraph, align: [start, justify]}]
            - repeat: bullets
              each: [{row: [{shape: dot, ems: 1}, {text: ., role: bullet}], gap: 0.3}]
    - {text: page, role: page_number, size: 0.85, align: [center, end]}
