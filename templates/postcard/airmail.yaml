# An upright card with a striped edge: stamp and address on top, and the message on ruled lines.
kind: postcard
content: postcard_back
takes_text: true
stock: [card, recycled]
palette: card_back
staging: desk
size: [25, 28]
width: [22, 24]
aspect: [0.68, 0.72]
styles:
  pen: {font: hand, hand: [0.4, 0.8], colour: ink}
  line: {underline: faint, stroke: 0.04, pad: 0.15, lines: 1}
layout:
  font: [sans+text, slab+text]
  colour: accent
  stack:
    - &edge {rule: dashed, size: 3, stroke: 0.16, colour: ["#b8282c", "#234b96"]}
    - pad: 0.3
      pad_x: 1.3
      gap: 0.35
      grow: 1
      stack:
        - gap: 1
          valign: start
          row:
            - gap: 0.35
              stack:
                - {text: to.key, role: key, size: 0.75, weight: 700, after: ":", lines: 1}
                - {text: to.name, role: recipient, use: [pen, line]}
                - {text: to.address, role: address, use: [pen, line], lines: 2}
            - width: 0.3
              turn: [-4, 4]
              stack:
                - {shape: perforated, width: 1, colour: "#dedacd"}
                - y: 0.5
                  width: 0.84
                  fill: ["#a3282b", "#1f4e8c", "#236146", "#8a4a14"]
                  colour: "#fbf8ee"
                  align: center
                  size: 0.7
                  leading: 1.1
                  pad: 0.2
                  stack:
                    - {text: stamp.country, role: stamp, lines: 1}
                    - {shape: [crown, flower, boat, fish, plane, temple], width: 0.5}
                    - {text: stamp.value, role: stamp, weight: 700, lines: 1}
        - {rule: double}
        - {text: date, role: date, use: pen, align: end}
        - {text: salutation, role: salutation, use: pen, size: 1.1}
        - {text: message, role: message, use: pen, grow: 1, size: [1.1, 1.3], leading: 1.5, ruling: [lines, none]}
        - {text: closing, role: closing, use: pen, align: center, lines: 1}
        - {text: sender, role: signature, use: pen, size: 1.25, align: end, lines: 1}
    - *edge
