# The face of a box of tablets.
kind: label
content: medicine_label
stock: card
palette: pack
staging: desk
size: [21, 25]
width: [34, 37]
layout:
  font: sans+text
  valign: stretch
  row:
    - grow: 2.2
      stack:
        - pad: 1.2
          gap: 0.2
          grow: 1
          stack:
            - {text: brand, role: brand, font: [sans+wide, sans+rounded, sans], weight: 700, size: 1.15, italic: 0.3, lines: 1}
            - {text: name, role: title, weight: [700, 900], size: 2.8, leading: 1.1, colour: accent, lines: 1}
            - {text: name, second: true, size: 1.2, colour: accent, lines: 1}
            - {text: strength, role: strength, hug: true, size: 1.6, weight: 700, fill: accent, colour: ground, pad: 0.1, pad_x: 0.6, radius: [0.1, 0.8]}
            - {space: 0.4}
            - {text: dose.key, role: key, weight: 700, size: 0.9, after: ":"}
            - {text: dose.value, role: dose}
            - repeat: warnings
              most: 2
              each: [{text: ., role: warning, size: 0.88}]
        - {space: 0.35, fill: faint}
        - fill: accent
          colour: ground
          pad: 0.8
          pad_x: 1.2
          gap: 0.7
          valign: center
          row: [{shape: capsule, ems: 2}, {text: pack, role: quantity, size: 1.4, weight: 700, lines: 1}]
    - width: 0.37
      fill: tint
      pad: 0.6
      gap: 0.5
      size: 0.88
      valign: spread
      stack:
        - {text: prescription, role: warning, weight: 700, border: ink, pad: 0.3, align: center}
        - stack:
            - {text: lot.key, role: key}
            - {text: lot.value, role: lot, font: mono, weight: 700, size: 1.15}
            - {text: expiry.key, role: key}
            - {text: expiry.value, role: expiry, font: mono, weight: 700, size: 1.15}
        - {text: maker, role: maker}
        - fill: "#fdfdfd"
          colour: "#121212"
          pad: 0.3
          pad_x: 0
          stack: [{barcode: barcode, height: 3}, {text: digits, role: barcode, font: mono, align: center, lines: 1}]
