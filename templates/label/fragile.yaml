# Handling marks and an address sticker on a cardboard box.
kind: label
content: shipping_label
weight: 0.7
stock: recycled
palette: ["#b98f5c #1e1a17 #a01a1c", "#c7a273 #1e1a17 #1e1a17"]
staging: desk
size: [22, 25]
width: [32, 35]
layout:
  font: [sans+text, sans+condensed]
  pad: 1.4
  gap: 1
  valign: center
  stack:
    - gap: 1
      valign: start
      align: center
      colour: accent
      row:
        - repeat: handling
          each:
            - gap: 0.3
              stack:
                - {shape: icon, ems: 4.6, pad: 0.6, border: accent, stroke: 0.2, radius: 0.4}
                - {text: instruction, role: warning, weight: 800, size: 1.1, case: upper, finish: [plain, rough], leading: 1.1, lines: 2}
    - fill: "#f6f5f1"
      radius: 0.4
      pad: 1
      gap: 0.2
      width: 0.84
      align: center
      stack:
        - align: start
          gap: 0.2
          stack:
            - underline: ink
              pad: 0.2
              pad_x: 0
              row: [{text: carrier, role: header, weight: 800, size: 1.2, lines: 1}, {text: parcel, role: subtitle, hug: true}]
            - {text: recipient.key, role: key, size: 0.85, after: ":"}
            - {text: recipient.name, role: recipient, size: 1.4, weight: 700, lines: 1}
            - {text: recipient.address, role: address, size: 1.05}
        - {barcode: barcode, symbology: Code128, height: 2.8}
        - {text: tracking.value, role: tracking, font: mono, lines: 1}
