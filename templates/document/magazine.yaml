# A magazine's feature: a photograph to the edges, a standfirst and two columns.
kind: document
content: report
takes_text: true
structure: markdown
staging: [desk, desk, scanner]
palette: ["#fbfbfa #1d1d20 #b8322a", "#fafafa #1b1f24 #0d6b84", "#f8f5ee #26221e #a2560e", "#fbfbfb #202022 #5b2a86"]
size: [17, 19]
width: [45, 49]
aspect: [0.74, 0.79]
styles:
  display: {font: [sans+text, serif+text, slab], weight: [700, 900], colour: accent}
  body: {align: [start, justify]}
layout:
  font: [serif+text, sans+text]
  leading: [1.25, 1.38]
  stack:
    - {space: [13, 18], picture: [coast, mountains, skyline, fields, park, street]}
    - grow: 1
      pad: 1.2
      pad_x: [2.6, 3.4]
      gap: 0.6
      stack:
        - {text: caption, role: caption, size: 0.88, colour: muted, align: end, lines: 1}
        - {text: title, role: title, use: display, colour: [ink, accent], size: [2.2, 2.9], leading: 1.1, lines: 1}
        - {text: lead, role: paragraph, size: [1.1, 1.2], italic: 0.4}
        - {space: 0.25, ems: 5, fill: accent}
        - grow: 1
          count: 2
          gap: [0.4, 0.6]
          columns:
            - repeat: sections
              each:
                - {text: heading, role: heading, use: display, size: [1.05, 1.2], leading: 1.35}
                - repeat: paragraphs
                  each: [{text: ., role: paragraph, use: body}]
                - repeat: bullets
                  each: [{row: [{shape: dot, ems: 1, colour: accent}, {text: ., role: bullet}], gap: 0.3}]
        - size: 0.88
          gap: 1
          row: [{text: page, role: page_number, hug: true, weight: 700}, {text: header, role: footer, colour: muted, case: upper, lines: 1}]
