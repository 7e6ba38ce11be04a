# A flat graphic poster round one large symbol.
kind: poster
content: event_poster
stock: paper
palette: playbill
staging: [wall, wall, closeup]
size: [22, 25]
width: [27, 29]
aspect: [0.68, 0.72]
layout:
  font: [sans+text, sans+rounded, sans]
  align: center
  pad: 1.5
  gap: 0.3
  valign: spread
  stack:
    - {text: town, role: subtitle, size: 1.3, weight: 600, case: upper, tracking: 0.25, lines: 1}
    - {text: title, role: title, font: [display, script, sans+heavy, serif], weight: [700, 900], size: [3, 3.6], leading: 1, lines: 2, finish: [plain, plain, shadow]}
    - width: [0.55, 0.64]
      stack:
        - {shape: [rays, rays, ring, disc], width: 1, colour: faint}
        - {shape: [disc, rosette, burst], width: 0.74, y: 0.5, colour: accent}
        - {shape: icon, width: 0.42, y: 0.5, colour: ground}
    - {text: slogan, role: slogan, size: 1.2, italic: 0.5, lines: 1}
    - {text: date, role: date, size: 2, weight: 800, colour: accent, lines: 1}
    - stack:
        - {text: venue.value, role: venue, size: 1.1, weight: 600, lines: 1}
        - {text: url, role: contact, size: 0.9}
    - {rule: solid, colour: faint}
    - gap: 0.8
      valign: center
      size: 0.85
      row:
        - repeat: sponsors
          each: [{text: ., role: sponsor, vary: true, font: [serif, sans+heavy, slab, sans+condensed], weight: 700, leading: 1.05, lines: 2}]
