# The written side: a message on one half, and the stamp and address on the other.
kind: postcard
content: postcard_back
takes_text: true
weight: 2
stock: card
palette: card_back
staging: [desk, desk, scanner]
size: [26, 28]
width: [32, 34]
aspect: [1.4, 1.48]
styles:
  pen: {font: hand, hand: [0.4, 0.8], colour: ink}
  line: {underline: accent, stroke: 0.04, pad: 0.1, lines: 1}
layout:
  font: [sans+text, serif+text]
  colour: accent
  pad: 1.1
  gap: 0.9
  valign: stretch
  row:
    - grow: 1.2
      gap: 0.5
      stack:
        - {text: caption, role: caption, size: 0.75, weight: 600, lines: 1}
        - {text: date, role: date, use: pen, align: end}
        - {text: salutation, role: salutation, use: pen, size: 1.1}
        - {text: message, role: message, use: pen, grow: 1, size: [1.05, 1.25], leading: [1.25, 1.45]}
        - {text: closing, role: closing, use: pen, lines: 1}
        - {text: sender, role: signature, use: pen, size: 1.25, align: center, lines: 1}
    - {space: 1, ems: 0.05, fill: accent}
    - valign: spread
      stack:
        - gap: 0.1
          valign: center
          align: end
          row:
            - width: 0.37
              colour: "#4a4a50"
              align: center
              turn: [-16, 16]
              stack:
                - {shape: ring, width: 1}
                - y: 0.5
                  width: 0.78
                  size: 0.72
                  font: sans+condensed
                  finish: rough
                  weight: 600
                  stack: [{text: postmark.town, role: postmark, case: upper, lines: 2, leading: 1}, {text: postmark.date, role: postmark, lines: 1}]
            - {shape: waves, width: 0.14, colour: "#4a4a50"}
            - width: 0.46
              stack:
                - {shape: perforated, width: 1, colour: "#dedacd"}
                - y: 0.5
                  x: 0.5
                  width: 0.84
                  fill: ["#a3282b", "#1f4e8c", "#236146", "#5c3a7c"]
                  colour: "#fbf8ee"
                  align: center
                  size: 0.7
                  leading: 1.1
                  pad: 0.15
                  stack:
                    - {text: stamp.value, role: stamp, weight: 700, align: end, lines: 1}
                    - {space: 4, picture: [coast, mountains, fields]}
        - gap: 0.7
          size: 1.15
          stack:
            - {text: to.name, role: recipient, use: [pen, line]}
            - {text: to.address, role: address, use: [pen, line], lines: 2}
        - {text: publisher, role: publisher, size: 0.7, align: end, lines: 1}
