# One view in a white border, with the place's name across it.
kind: postcard
content: postcard_front
stock: card
palette: postcard
staging: [desk, desk, wall]
size: [26, 32]
width: [27, 29]
aspect: [1.4, 1.5]
layout:
  pad: [0, 0.9]
  align: [center, start, end]
  stack:
    - picture: [coast, mountains, fields, skyline]
      grow: 1
      pad: 1.3
      gap: 0.7
      valign: [start, end]
      colour: ["#ffffff", "#fff3c8", "#ffe25c"]
      stack:
        - {text: greeting, role: greeting, font: [script, serif], weight: 700, size: 1.6, finish: outline, lines: 1}
        - {text: town, role: title, font: [display+heavy, script, slab+heavy, sans+heavy], weight: 900, size: [3, 4], leading: 1.05, finish: [extrusion, outline], turn: [-4, 0], lines: 2}
