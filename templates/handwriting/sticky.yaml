# Sticky notes on a desk or a wall.
kind: handwriting
stock: notepaper
content: reminder
palette: ["#f7ec86 #22222a #1d2f86", "#f9e96b #1d2f86 #a3262a", "#f6bfcf #22222a #23306b", "#bfe6a8 #1e1e24 #1d2f86", "#b5dff0 #1e1e24 #23306b", "#f9c784 #22222a #22222a"]
staging: [desk, wall]
size: [42, 58]
width: [8.5, 10]
aspect: [0.97, 1.03]
companions: [0, 2]
layout:
  font: hand
  hand: [0.45, 1]
  leading: [1.4, 1.55]
  pad: [0.8, 1]
  valign: [start, center]
  stack:
    - turn: [-5, 4]
      gap: 0.3
      align: [start, center]
      stack:
        - {text: message, role: paragraph}
        - {text: detail, colour: [ink, accent], size: 0.9}
        - {text: name, role: signature, align: end, size: 0.85, lines: 1}
