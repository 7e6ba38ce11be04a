# A yellow diamond at the roadside.
kind: sign
content: road_hazard
weight: 0.5
stock: metal
palette: ["#f3c515 #151515 #151515", "#ee8418 #151515 #151515"]
staging: post
outline: diamond
size: [50, 62]
width: [13, 14]
layout:
  font: [sans+condensed, sans+text]
  weight: 700
  align: center
  leading: 1.05
  stack:
    - {shape: diamond_frame, width: 1}
    - {shape: icon, width: 0.19, y: 0.18}
    - y: 0.5
      width: 0.6
      stack: [{text: message, role: warning, case: upper, size: 1.2, lines: 2}]
    - y: 0.76
      width: 0.32
      stack:
        - {text: distance, role: distance, size: 0.7, lines: 1}
        - {text: town, role: subtitle, size: 0.42, lines: 1}
