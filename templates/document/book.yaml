# A page of a book: indented paragraphs under a running head.
kind: document
content: report
takes_text: true
structure: markdown
stock: [paper, recycled]
staging: [desk, scanner]
palette: ["#f1ead8 #29231d #29231d", "#f5f1e6 #211f1e #211f1e", "#e9dfc6 #33291f #33291f"]
size: [21, 24]
width: [31, 35]
aspect: [0.63, 0.68]
layout:
  font: serif+text
  pad: [2.2, 3]
  pad_x: [2.6, 3.4]
  gap: [0.7, 1.1]
  leading: [1.25, 1.4]
  stack:
    - {text: header, role: header, size: 0.8, align: center, case: [upper, none], tracking: [0, 0.1], italic: 0.3, lines: 1}
    - chance: 0.4
      pad: 1
      gap: 0.8
      align: center
      stack:
        - {text: title, role: title, size: [1.4, 1.7], italic: 0.3, lines: 2}
        - {shape: [diamond, star], ems: 0.5}
    - grow: 1
      columns:
        - repeat: sections
          each:
            - {text: heading, role: heading, align: center, height: 2.8, valign: center, italic: 0.6, weight: [400, 700], chance: 0.6}
            - repeat: paragraphs
              each: [{text: ., role: paragraph, align: justify, indent: [1, 1.6]}]
    - when: footnotes
      chance: 0.35
      stack:
        - {rule: solid, width: 0.3, stroke: 0.04}
        - {repeat: footnotes, each: [{text: ., role: footnote, size: 0.85}]}
    - {text: page, role: page_number, size: 0.85, align: [center, center, end]}
