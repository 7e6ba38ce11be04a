# A shop seen from the pavement: its fascia, an offer in the window, and the hours on the door.
kind: sign
content: shop_sign
weight: 0.7
stock: metal
palette: [fascia, heritage]
staging: closeup
size: [26, 30]
width: [34, 36]
aspect: [1.3, 1.45]
layout:
  font: [sans+text, sans+condensed]
  weight: 600
  align: center
  stack:
    - pad: 1.2
      pad_x: 2.2
      gap: 0.3
      stack:
        - {text: name, role: title, font: [display, sans+heavy, serif, slab], weight: 800, size: 3, finish: [extrusion, shadow], lines: 1}
        - {text: trade, role: subtitle, size: 1.3, colour: accent, case: upper, tracking: 0.15, lines: 1}
    - {space: 0.35, fill: "#141416"}
    - fill: ["#26272b", "#8f9296", "#3a2b20"]
      grow: 1
      pad: 0.4
      pad_x: 1.6
      gap: 0.6
      valign: stretch
      row:
        - picture: [shelves, interior]
          grow: 2
          valign: center
          stack:
            - {text: offer, role: offer, width: 0.55, fill: ["#c8181e", "#17181c"], colour: "#fafafa", size: 1.5, weight: 800, pad: 0.5, leading: 1.1, lines: 3}
        - picture: interior
          valign: center
          stack:
            - width: 0.8
              fill: "#f2f1ec"
              colour: "#1b1b1e"
              size: 0.8
              pad: 0.5
              gap: 0.3
              stack: [{text: hours, role: hours, lines: 3}, {text: phone, role: contact, weight: 400, lines: 2}]
