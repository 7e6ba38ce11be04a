# A folded leaflet, opened flat: two panels of text and a cover.
kind: document
content: brochure
structure: markdown
stock: [paper, card]
staging: [desk, desk, scanner]
palette: ["#fbfaf6 #22262a #0f6a73", "#fdf8ee #2c2620 #a8431c", "#f7faf6 #1e2820 #2f6a35", "#fafafc #1f2130 #27408b"]
size: [17, 19]
width: [60, 66]
aspect: [1.3, 1.42]
styles:
  display: {font: [sans+text, slab, serif+text], weight: [600, 800]}
layout:
  font: [sans+text, sans+text, serif+text]
  leading: [1.28, 1.42]
  valign: stretch
  row:
    - width: 0.667
      pad: 1.6
      gap: 1
      stack:
        - gap: 1.5
          row: [{space: 9, picture: [coast, park, fields]}, {space: 9, picture: [street, interior, skyline]}]
        - grow: 1
          count: 2
          gap: 0.55
          columns:
            - repeat: sections
              each:
                - {text: heading, role: heading, use: display, colour: accent, size: [1.05, 1.2], leading: 1.35}
                - repeat: paragraphs
                  each: [{text: ., role: paragraph}]
                - repeat: bullets
                  each: [{row: [{shape: dot, ems: 1, colour: accent}, {text: ., role: bullet}], gap: 0.3}]
    - fill: accent
      colour: ground
      align: center
      stack:
        - pad: 1.6
          gap: 0.7
          stack:
            - {text: firm, role: header, case: upper, tracking: 0.06, lines: 2}
            - {text: title, role: title, use: display, size: [1.9, 2.4], leading: 1.1, lines: 3}
            - {text: slogan, italic: 0.6, size: 1.1}
        - {space: 2, grow: 1, picture: [mountains, coast, skyline, fields]}
        - pad: 1.4
          gap: 0.1
          stack:
            - {text: offer, weight: 700}
            - {repeat: contacts, each: [{text: .}]}
            - {space: 0.5}
            - {barcode: link, symbology: QRCode, ems: 5, chance: 0.5}
