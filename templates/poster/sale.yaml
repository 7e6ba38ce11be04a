# A shop window's sale bill.
kind: poster
content: sale_poster
stock: [paper, card]
palette: sale
staging: [wall, wall, closeup]
size: [23, 26]
width: [25, 27]
aspect: [0.68, 0.74]
styles:
  display: {font: [sans+heavy, display+heavy, sans+condensed], weight: 900, leading: 1}
layout:
  font: [sans+text, sans+condensed]
  weight: 600
  align: center
  stack:
    - {text: store, role: header, fill: ink, colour: ground, size: 1.6, weight: 800, pad: 0.45, lines: 1}
    - pad: 1
      pad_x: 1.4
      gap: 0.3
      grow: 1
      valign: spread
      stack:
        - {text: title, role: title, use: display, size: [3.8, 4.8], case: upper, colour: accent, turn: [-4, 0], lines: 2}
        - width: 0.42
          stack:
            - {shape: [burst, rosette, disc], width: 1, colour: accent}
            - {text: discount, role: discount, use: display, size: 3, width: 0.66, y: 0.5, colour: ground, lines: 1}
        - {text: offer, role: offer, size: 1.4, case: upper, weight: 800, lines: 1}
        - gap: 0.5
          valign: stretch
          row:
            - repeat: items
              most: 3
              each:
                - border: ink
                  stroke: 0.1
                  radius: 0.4
                  pad: 0.5
                  gap: 0.3
                  valign: spread
                  stack:
                    - {text: name, role: product, leading: 1.1, lines: 2}
                    - {text: brand, role: brand, size: 0.8, weight: 400, lines: 1}
                    - {text: price, role: price, use: display, size: 1.7, colour: accent, lines: 1}
        - gap: 0.4
          row: [{text: until.key, role: key, hug: true, after: ":"}, {text: until.value, role: value, hug: true}]
        - {text: address, role: address, size: 0.85, weight: 400, lines: 1}
