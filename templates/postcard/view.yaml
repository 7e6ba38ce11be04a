# One view with the place's name across it, and a greeting in the border.
kind: postcard
content: postcard_front
stock: card
palette: postcard
staging: [desk, desk, wall]
size: [26, 32]
width: [27, 29]
aspect: [1.4, 1.5]
layout:
  pad: [0.5, 0.9]
  gap: 0.3
  align: [center, start, end]
  stack:
    - picture: [coast, mountains, fields, skyline]
      grow: 1
      pad: 1.1
      valign: end
      stack:
        - text: town
          role: title
          font: [display+heavy, slab+heavy, sans+heavy]
          weight: 900
          size: [3, 4]
          leading: 1.05
          colour: ["#ffffff", "#fff8dc"]
          finish: [extrusion, outline, outline]
          turn: [-4, 0]
          lines: 2
    - gap: 1
      pad_x: 0.4
      row:
        - {text: greeting, role: greeting, font: [script, serif], weight: 700, size: 1.5, leading: 1.4, colour: accent, align: start, grow: 2, lines: 1}
        - {text: publisher, role: publisher, size: 0.7, colour: muted, align: end, lines: 1}
