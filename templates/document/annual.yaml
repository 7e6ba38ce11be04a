# A firm's annual report: a coloured band, running text, and a side panel with a chart and names.
kind: document
content: report
structure: markdown
staging: [desk, scanner]
palette: ["#fafbfb #1b2430 #0b5a9c", "#f8faf8 #1d2622 #0b6b45", "#fbfaf7 #22222a #9e2229", "#f9f9fa #1e2026 #2c3654"]
size: [17, 19]
width: [46, 50]
aspect: [0.7, 0.77]
styles:
  display: {weight: [600, 800], colour: accent}
  body: {align: start}
  small: {size: 0.9, weight: 600}
layout:
  font: sans+text
  leading: [1.28, 1.42]
  stack:
    - fill: accent
      colour: ground
      pad: [1.6, 2.2]
      pad_x: 3
      stack:
        - {text: masthead, role: header, case: upper, tracking: 0.08, lines: 1}
        - {text: title, role: title, size: [2, 2.5], weight: [300, 800], lines: 1}
    - grow: 1
      pad: 1.5
      pad_x: 3
      gap: 1.6
      valign: stretch
      row:
        - gap: 0.55
          columns:
            - repeat: sections
              each:
                - {text: heading, role: heading, use: display, size: [1.05, 1.2], leading: 1.35}
                - repeat: paragraphs
                  each: [{text: ., role: paragraph, use: body}]
                - repeat: bullets
                  each: [{row: [{shape: dot, ems: 1, colour: accent}, {text: ., role: bullet}], gap: 0.3}]
                - when: table
                  chance: 0.9
                  gap: 0.3
                  stack:
                    - {text: table.caption, role: caption, use: small}
                    - {table: table.cells, gap: 0.25, rules: [header, rows, grid]}
        - width: 0.32
          fill: tint
          pad: 1
          gap: 0.9
          cut: true
          stack:
            - {text: lead, role: quote, colour: accent, weight: 500}
            - repeat: sections
              each: [{when: figure, gap: 0.4, stack: [{chart: figure.values, height: 10, size: 0.85}, {text: figure.caption, role: caption, size: 0.9}]}]
            - repeat: authors
              each: [{stack: [{rule: solid, colour: faint}, {text: name, weight: 700}, {text: firm, size: 0.9}, {text: town, size: 0.9}]}]
            - {space: 8, picture: [skyline, interior, fields]}
    - {text: page, role: page_number, size: 0.9, align: end, pad_x: 3.3, height: 3}
