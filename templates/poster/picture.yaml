# An event under a large picture.
kind: poster
content: event_poster
stock: paper
palette: playbill
staging: [wall, wall, closeup]
size: [22, 25]
width: [27, 29]
aspect: [0.68, 0.72]
styles:
  display: {font: [display, sans+heavy, sans+condensed, serif, slab], weight: [700, 900], case: [upper, none], leading: 1}
layout:
  font: sans+text
  align: [start, center]
  stack:
    - {picture: [mountains, coast, skyline, fields, park], grow: 1, height: 7, stack: []}
    - {text: slogan, role: slogan, fill: accent, colour: ground, weight: 700, case: upper, tracking: 0.08, pad: 0.45, pad_x: 1.6, lines: 1}
    - pad: 1.2
      pad_x: 1.6
      gap: 0.4
      stack:
        - {text: title, role: title, use: display, size: [2.8, 3.6], lines: 2}
        - {text: title, second: true, size: 1.3, lines: 1}
        - gap: 1
          size: 1.5
          weight: 700
          colour: accent
          row: [{text: date, role: date, hug: true, lines: 1}, {text: time, role: time, hug: true}]
        - {text: venue.value, role: venue, size: 1.15, weight: 600, lines: 2}
        - {text: address, role: address, size: 0.9, lines: 2}
        - {rule: solid, colour: accent}
        - gap: 0.4
          row: [{text: admission.key, role: key, hug: true, after: ":"}, {text: admission.value, role: value, hug: true, weight: 700}]
        - {text: url, role: contact, size: 0.9}
