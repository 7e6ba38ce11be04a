# Books on a shelf.
kind: sign
content: book_spines
takes_text: true
stock: [card, fabric]
palette: ["#251a13 #f1ead8 #8a6440", "#2b2a2a #f1ead8 #d9d6cf", "#1c1410 #f1ead8 #5a3a24"]
staging: closeup
size: [27, 31]
width: 36
aspect: [1.45, 1.6]
styles:
  down: {turn: 90, vertical: 1, valign: center, leading: 1.05, pad_x: 0.2}
layout:
  align: center
  hug: true
  fill: accent
  pad: 1.2
  stack:
    - fill: ground
      grow: 1
      gap: 0.08
      pad_x: 0.15
      valign: stretch
      row:
        - repeat: books
          each:
            - vary: true
              ems: [2.9, 4.2]
              font: [serif, serif+text, sans+text, sans+condensed, slab]
              weight: [500, 800]
              case: [none, none, upper]
              stack:
                - {space: [0.4, 3.2], vary: true}
                - vary: true
                  grow: 1
                  bulge: [0.35, 0.7]
                  pad: 0.4
                  pad_x: 0.1
                  choice:
                    - vary: true
                      fill: ["#6e1a1d", "#17305a", "#1b4634", "#19191c", "#a8321f", "#4a2a55", "#12606b", "#5a3b22"]
                      colour: ["#f3ecd9", "#e8c877", "#fafafa"]
                      stack: &spine
                        - {rule: [double, solid, none], vary: true}
                        - {text: title, role: title, use: down, grow: 2.1, lines: 2, size: 1.05}
                        - {text: author, role: author, use: down, grow: 1, lines: 2, size: 0.8, weight: 400}
                        - {rule: [solid, none], vary: true}
                        - {shape: emblem, ems: 1}
                    - vary: true
                      fill: ["#f0ead9", "#f5f4f0", "#e8b93a", "#e58a3a", "#bcd3dc", "#d8c8a4"]
                      colour: ["#1b1b1e", "#1b1b1e", "#5c1216", "#16294f"]
                      stack: *spine
