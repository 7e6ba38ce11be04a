# A phone that shows a conversation.
kind: screen
structure: json
setting: [home, cafe, office]
stock: screen
outline: phone
palette: ["#f6f7f8 #15171a #1673e0", "#efe9e1 #16191b #157a5c", "#111316 #eceef0 #2a66d0"]
size: [23, 27]
width: 24
aspect: [0.48, 0.5]
content:
  clock: {pattern: '(1\d|2[0-3]|[7-9]):[0-5]\d'}
  battery: {pattern: '[1-9]\d%'}
  contact: {sample: name}
  day: {sample: date, style: day}
  messages:
    count: [5, 7]
    fields:
      received: {phrase: personal}
      sent: {phrase: note, chance: 0.85}
layout:
  font: sans+text
  fill: "#0a0a0b"
  pad: 0.75
  stack:
    - fill: ground
      radius: 2.3
      grow: 1
      pad: 0.9
      gap: 0.7
      stack:
        - gap: 0.4
          pad_x: 1
          size: 0.9
          weight: 600
          valign: center
          row:
            - {text: clock, role: header}
            - {text: battery, role: header, hug: true}
            - {space: 0.7, ems: 1.5, fill: ink, radius: 0.2}
            - {space: 1.2, ems: 5.5, fill: "#050506", radius: 0.6, y: 0.5}
        - gap: 0.7
          valign: center
          row:
            - {image: portrait, ems: 2.4, height: 2.4}
            - {text: contact, role: title, size: 1.15, weight: 600, lines: 1}
            - {shape: camera, ems: 1.5, colour: accent}
        - {rule: solid, colour: faint, stroke: 0.03}
        - grow: 1
          cut: true
          gap: 0.55
          stack:
            - {text: day, size: 0.8, colour: muted, align: center}
            - repeat: messages
              each:
                - {stack: [{text: received, hug: true, fill: tint, radius: 0.9, pad: 0.5, pad_x: 0.8}], width: 0.8}
                - {stack: [{stack: [{text: sent, align: start}], hug: true, fill: accent, colour: "#ffffff", radius: 0.9, pad: 0.5, pad_x: 0.8}], width: 0.8, align: end}
        - gap: 0.6
          valign: center
          row:
            - {shape: cross, ems: 1.1, colour: muted}
            - {space: 2.1, border: faint, radius: 1.05}
            - {shape: disc, ems: 1.9, colour: accent}
        - {space: 0.25, width: 0.35, align: center, fill: ink, radius: 0.12}
