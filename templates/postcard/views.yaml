# Four small views round a band with the place's name.
kind: postcard
content: postcard_front
stock: card
palette: [postcard, postcard, heritage]
staging: [desk, desk, scanner]
size: [22, 26]
width: [33, 36]
aspect: [1.4, 1.5]
styles:
  view: {pad: 0.4, valign: end, radius: 0}
  caption: {hug: true, fill: ground, pad: 0.1, pad_x: 0.4, size: 0.85, lines: 1}
layout:
  font: [sans+text, serif+text]
  pad: 0.6
  gap: 0.4
  stack:
    - grow: 1
      gap: 0.4
      valign: stretch
      row:
        - {picture: coast, use: view, grow: [1, 1.6], stack: [{text: views.0, role: caption, use: caption}]}
        - {picture: [skyline, street], use: view, stack: [{text: views.1, role: caption, use: caption}]}
    - gap: 0.8
      pad_x: 0.5
      valign: center
      align: center
      row:
        - {text: greeting, role: greeting, font: script, size: 1.3, hug: true, lines: 1}
        - {shape: emblem, ems: 1.8, colour: accent}
        - {text: town, role: title, font: [display, serif, slab], weight: 800, size: 2.1, colour: accent, hug: true, lines: 1}
    - grow: 1
      gap: 0.4
      valign: stretch
      row:
        - {picture: [fields, park], use: view, stack: [{text: views.2, role: caption, use: caption}]}
        - {picture: mountains, use: view, grow: [1, 1.6], stack: [{text: views.3, role: caption, use: caption}]}
