# A public lecture on a notice board.
kind: poster
content: lecture_poster
takes_text: true
stock: paper
palette: [pack, print]
staging: [wall, wall, desk]
size: [20, 23]
width: [29, 31]
aspect: [0.69, 0.72]
layout:
  font: [sans+text, sans+text, serif+text]
  stack:
    - fill: accent
      colour: ground
      pad: 0.9
      pad_x: 1.8
      gap: 0.7
      valign: center
      row: [{shape: temple, ems: 2}, {text: host, role: header, weight: 600, size: 1.15, lines: 2}]
    - {picture: [mountains, coast, skyline, fields, sky], grow: 1, height: 4, stack: []}
    - pad: 1.3
      pad_x: 1.8
      gap: 0.6
      stack:
        - {text: title, role: title, font: [serif, sans+text, slab], weight: 800, size: 2.3, leading: 1.1, colour: accent, lines: 2}
        - {text: speaker, role: performer, size: 1.35, weight: 600, lines: 1}
        - {text: abstract, role: paragraph}
        - fill: tint
          pad: 0.8
          gap: 1
          valign: center
          row:
            - stack:
                - gap: 0.8
                  weight: 700
                  size: 1.15
                  row: [{text: date, role: date, hug: true, lines: 1}, {text: time, role: time, hug: true}]
                - {text: address, role: address, lines: 2}
                - {text: url, role: contact, colour: accent, lines: 1}
            - {barcode: qr, symbology: QRCode, width: 0.2, fill: "#fafafa", colour: "#111111"}
