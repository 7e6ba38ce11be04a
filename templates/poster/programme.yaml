# A festival's running order, set on a grid.
kind: poster
content: event_poster
stock: paper
palette: [playbill, bold]
staging: wall
size: [22, 25]
width: [27, 29]
aspect: [0.68, 0.72]
layout:
  font: [sans+text, sans+condensed, sans]
  stack:
    - fill: accent
      colour: ground
      pad: 1.5
      gap: 0.4
      grow: 1
      valign: spread
      stack:
        - gap: 1
          valign: start
          row:
            - {weight: 700, size: 1.3, stack: [{text: weekday, role: date, lines: 1}, {text: date, role: date, lines: 1}]}
            - {shape: icon, ems: 4.5}
        - {text: title, role: title, weight: 900, size: [3.2, 4], leading: 0.95, case: [upper, none, lower], lines: 2}
    - pad: 1.5
      gap: 0.3
      stack:
        - repeat: acts
          most: 5
          each:
            - gap: 0.6
              underline: faint
              pad: 0.2
              pad_x: 0
              row:
                - {text: time, role: time, width: 0.19, colour: accent, weight: 700, lines: 1}
                - {text: name, role: performer, size: 1.25, weight: 700, grow: 1.7, lines: 1}
                - {text: town, role: subtitle, size: 0.9, align: end, lines: 1}
        - {space: 0.4}
        - gap: 1
          valign: center
          row:
            - stack:
                - {text: venue.value, role: venue, weight: 700, size: 1.1, lines: 2}
                - gap: 0.4
                  row: [{text: admission.key, role: key, hug: true, after: ":"}, {text: admission.value, role: value}]
                - {text: url, role: contact, size: 0.9, lines: 1}
            - {barcode: qr, symbology: QRCode, width: 0.2, fill: "#fafafa", colour: "#111111"}
