# A playbill of stacked type, rules and stars.
kind: poster
content: event_poster
stock: [paper, recycled]
palette: [playbill, bold, warm]
staging: [wall, wall, closeup]
size: [22, 25]
width: [26, 28]
aspect: [0.64, 0.7]
layout:
  font: [slab, sans+condensed, serif]
  weight: [600, 800]
  case: upper
  align: center
  leading: 1.1
  pad: 0.8
  stack:
    - border: [ink, accent]
      stroke: [0.1, 0.25]
      pad: 1.1
      gap: 0.2
      grow: 1
      valign: spread
      stack:
        - {text: venue.value, role: venue, size: 1.3, tracking: 0.08, lines: 2}
        - &stars
          gap: 0.5
          valign: center
          colour: accent
          row: [{rule: double}, {shape: star, ems: 1}, {shape: star, ems: 1.6}, {shape: star, ems: 1}, {rule: double}]
        - {text: title, role: title, font: [display+heavy, slab+heavy, sans+heavy], weight: 900, size: [3.4, 4.2], leading: 1, colour: accent, finish: [plain, extrusion, rough], lines: 3}
        - {text: slogan, role: slogan, font: [script, serif], case: none, size: 1.4, lines: 1}
        - {rule: solid, stroke: 0.15}
        - repeat: acts
          most: 3
          each: [{text: name, role: performer, vary: true, size: [1.5, 2.3], font: [sans+condensed, slab, sans+wide], lines: 1}]
        - *stars
        - fill: ink
          colour: ground
          pad: 0.5
          stack:
            - {text: weekday, role: date, tracking: 0.2, lines: 1}
            - {text: date, role: date, size: 2, lines: 1}
        - gap: 0.4
          case: none
          row:
            - {text: time, role: time, align: start}
            - {text: admission.key, role: key, hug: true, after: ":"}
            - {text: admission.value, role: value, hug: true}
