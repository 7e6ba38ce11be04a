# A frame of a film, with a subtitle that may stand in a second language too.
kind: subtitle
takes_text: true
stock: screen
staging: capture
palette: ["#050505 #f6f6f4 #f2df4a"]
size: [30, 40]
width: [28, 32]
aspect: 1.778
content:
  line: {phrase: personal}
layout:
  font: sans+text
  weight: [500, 700]
  align: center
  colour: [ink, ink, accent]
  pad: [0, 1.4]
  pad_x: 0
  stack:
    - picture: any
      grow: 1
      valign: end
      pad: 0.9
      pad_x: 2.5
      gap: 0.15
      stack:
        - choice:
            - &outlined {stack: [{text: line, role: subtitle}, {text: line, second: true, size: 0.75}], finish: edged}
            - *outlined
            - {stack: [{text: line, role: subtitle, hug: true, fill: "#101012", pad: 0.1, pad_x: 0.35}]}
