# A panel instrument with two rows of glowing digits.
kind: meter
structure: json
setting: [station, shop]
stock: plastic
staging: wall
outline: rounded
palette: ["#232427 #e4e4e0 #3f78c2", "#33373c #ececea #d0a02c"]
size: [30, 38]
width: [15, 16]
weight: 0.6
content:
  measured: {sample: number, between: [-40, 480], decimals: 1}
  target: {sample: number, between: [0, 480]}
  labels: {fields: {measured: {fixed: PV}, target: {fixed: SV}, button: {fixed: SET}}}
  unit: {choice: [°C, °F, bar, V, rpm]}
  model: {pattern: '[A-Z]{2,3}-[1-9]\d{2}'}
styles:
  digits: {italic: 0.8, weight: [300, 600], unlit: [0.05, 0.14], finish: glow, align: end}
layout:
  font: sans+text
  weight: 600
  lang: en
  fill: ground
  bulge: 0.4
  pad: 0.9
  gap: 0.7
  stack:
    - fill: "#0e0b0c"
      border: "#55585c"
      radius: 0.4
      pad: 0.9
      gap: 0.9
      stack:
        - gap: 0.4
          row:
            - {text: labels.measured, ems: 2, size: 0.8}
            - {segments: measured, role: reading, use: digits, digits: 4, size: 3.2, colour: ["#ff3b2a", "#ff5a2a", "#f2f4f6"]}
        - gap: 0.4
          row:
            - {text: labels.target, ems: 2, size: 0.8}
            - {segments: target, role: reading, use: digits, digits: 4, size: 2.2, colour: ["#4bf05c", "#ffb52e"]}
            - {text: unit, hug: true, size: 0.9}
    - gap: 0.6
      align: center
      valign: stretch
      row:
        - {text: labels.button, size: 0.8, fill: accent, radius: 0.4, pad: 0.5}
        - {stack: [{shape: left, ems: 1}], fill: "#4b4f55", radius: 0.3, pad: 0.4}
        - {stack: [{shape: down, ems: 1}], fill: "#4b4f55", radius: 0.3, pad: 0.4}
        - {stack: [{shape: up, ems: 1}], fill: "#4b4f55", radius: 0.3, pad: 0.4}
    - {text: model, size: 0.7, align: center}
