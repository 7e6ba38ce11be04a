# An electricity meter with a liquid-crystal display, on a wall.
kind: meter
structure: json
setting: [street, home]
stock: plastic
staging: wall
outline: rounded
palette: ["#dcdcd6 #1c1d20 #1f4f8f", "#c9ccce #17181a #a32428", "#e6e2d3 #201e1b #256046"]
size: [26, 32]
width: [20, 22]
content:
  maker: {sample: firm}
  model: {pattern: '[A-Z]{1,3}\d{3}[A-Z]?'}
  reading: {pattern: ['\d{5}\.\d', '[1-9]\d{2,4}\.\d', '[1-9]\d{1,3}\.\d\d']}
  unit: {fixed: kWh}
  rating: {pattern: '(230|220|240)V (5|10)\((40|60|80|100)\)A 50Hz'}
  pulses: {pattern: '(800|1000|1600|3200) imp/kWh'}
  serial: {pattern: '(?P<luhn>[1-9]\d{10})'}
layout:
  font: sans+text
  fill: ground
  bulge: 0.2
  pad: 1.1
  gap: 0.7
  stack:
    - fill: ["#f0f0ec", "#e8eaea"]
      border: "#8f9294"
      stroke: 0.14
      radius: 0.7
      pad: 1.1
      gap: 0.7
      stack:
        - gap: 1
          row:
            - {text: maker, role: title, size: 1.2, weight: 800, colour: accent, lines: 1}
            - {text: model, hug: true, weight: 600}
        - fill: "#2b2e2f"
          radius: 0.35
          pad: 0.25
          stack:
            - fill: ["#a9b49c", "#9fb0a2", "#b4bba8", "#a8cf72", "#9cc4dd"]
              bulge: [0.1, 0.3]
              colour: "#1b211e"
              lang: en
              pad: 0.7
              gap: 0.3
              row:
                - {segments: reading, role: reading, digits: 6, size: 2.9, italic: 0.7, weight: [300, 600], unlit: [0.03, 0.11], align: end}
                - {text: unit, hug: true, size: 0.85, weight: 600}
        - gap: 0.5
          valign: center
          lang: en
          row:
            - {shape: disc, ems: 0.7, colour: ["#c8271f", "#5a1715"]}
            - {text: pulses, size: 0.75}
            - {space: 1.1, ems: 2.2, fill: accent, radius: 0.55, border: "#3a3c3e"}
        - {text: rating, lang: en, size: 0.75}
        - {barcode: serial, symbology: Code128, height: 1.5, width: 0.7, align: center}
        - {text: serial, align: center, size: 0.9, tracking: 0.1, weight: 600}
    - {space: 0.08, fill: "#6d7072"}
    - pad: 1
      pad_x: 2.5
      valign: center
      row:
        - &screw {shape: disc, ems: 0.9, colour: "#85878a"}
        - {stack: [{shape: hazard, ems: 2, colour: "#96999b"}], align: center}
        - *screw
