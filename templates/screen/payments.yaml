# A phone that shows a list of payments and their total.
kind: screen
structure: json
setting: [home, cafe, shop]
stock: screen
outline: phone
palette: ["#f7f8fa #14161a #4b3ad0", "#f5f7f6 #121715 #0b7558", "#121418 #eef0f2 #2c5fc4", "#faf8f6 #1a1615 #bd3340"]
size: [23, 27]
width: 24
aspect: [0.48, 0.5]
content:
  clock: {pattern: '(1\d|2[0-3]|[7-9]):[0-5]\d'}
  battery: {pattern: '[1-9]\d%'}
  holder: {sample: name}
  account: {pattern: '\*{4} \*{4} \*{4} \d{4}'}
  items:
    count: [6, 7]
    fields:
      name: {sample: firm}
      date: {sample: date, between: [2026, 2026], style: day}
      price: {sample: amount, between: [2, 180]}
  total: {fields: {key: {phrase: receipt.total}, value: {sum: [items.price]}}}
layout:
  font: sans+text
  fill: "#0a0a0b"
  pad: 0.75
  stack:
    - fill: ground
      radius: 2.3
      grow: 1
      pad: 0.9
      gap: 0.9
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
            - {shape: disc, ems: 1, colour: "#050506", y: 0.5}
        - {text: holder, role: title, size: 1.4, weight: 700, lines: 1}
        - fill: accent
          colour: "#ffffff"
          radius: 1
          pad: 1.1
          gap: 0.2
          stack:
            - {text: total.key}
            - {text: total.value, size: 2.2, weight: 700, lines: 1}
            - {text: account, size: 0.9, tracking: 0.05}
        - grow: 1
          gap: 0.5
          valign: spread
          stack:
            - repeat: items
              each:
                - gap: 0.7
                  valign: center
                  row:
                    - {stack: [{shape: [bag, cup, car, cutlery, train, house, book], width: 1, vary: true}], ems: 2.6, pad: 0.65, radius: 1.3, fill: tint, colour: muted}
                    - {stack: [{text: name, weight: 600, lines: 1}, {text: date, size: 0.8, colour: muted}]}
                    - {text: price, hug: true, weight: 600}
        - {rule: solid, colour: faint, stroke: 0.03}
        - align: center
          colour: muted
          row:
            - {stack: [{shape: house, ems: 1.4, colour: accent}]}
            - {stack: [{shape: bag, ems: 1.4}]}
            - {stack: [{shape: bell, ems: 1.4}]}
            - {stack: [{shape: lock, ems: 1.4}]}
        - {space: 0.25, width: 0.35, align: center, fill: ink, radius: 0.12}
