# A label round a brown bottle with a white cap.
kind: label
content: medicine_label
stock: plastic
palette: pack
staging: desk
outline: jar
traits: [round]
size: [22, 26]
width: [21, 23]
layout:
  font: [sans+text, sans+condensed]
  align: center
  fill: ["#7a3d0e", "#4a2410", "#b5651a"]
  stack:
    - {space: 3, fill: "#ecebe6", underline: "#b9b7b0", stroke: 0.35}
    - {space: 2.6}
    - fill: ground
      grow: 1
      stack:
        - {text: brand, role: brand, fill: accent, colour: ground, size: 1.2, weight: 700, case: upper, tracking: 0.1, pad: 0.35, pad_x: 2, lines: 1}
        - pad: 0.7
          pad_x: 2.2
          gap: 0.2
          grow: 1
          valign: center
          stack:
            - {text: name, role: title, size: 2.2, weight: 800, colour: accent, lines: 1}
            - gap: 0.9
              size: 1.2
              row: [{text: strength, role: strength, hug: true, weight: 700}, {text: pack, role: quantity, hug: true, lines: 1}]
            - {rule: solid, colour: accent}
            - {text: dose.value, role: dose, weight: 700}
            - repeat: warnings
              most: 2
              each: [{text: ., role: warning, size: 0.85}]
            - {barcode: barcode, height: 2.2, width: 0.8}
            - size: 0.85
              stack:
                - {gap: 0.35, row: [{text: lot.key, role: key, hug: true, after: ":"}, {text: lot.value, role: lot, hug: true}]}
                - {gap: 0.35, row: [{text: expiry.key, role: key, hug: true, after: ":"}, {text: expiry.value, role: expiry, hug: true}]}
    - {space: 1.6}
