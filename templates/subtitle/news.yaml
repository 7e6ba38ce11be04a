# A frame of a news programme, with a headline, a place and a clock.
kind: subtitle
stock: screen
staging: capture
palette: ["#f3f3f1 #14161c #b5161d", "#f1f3f6 #10182b #123c8c"]
size: [26, 32]
width: [36, 40]
aspect: 1.778
weight: 0.5
content:
  channel: {pattern: '[A-Z]{3}( 24| [1-9])?'}
  place: {sample: city}
  headline: {phrase: topic_city_heading}
  ticker: {phrase: topic_economy}
  clock: {pattern: '(0[6-9]|1\d|2[0-3]):[0-5]\d'}
layout:
  font: [sans+text, sans+condensed]
  weight: 700
  picture: any
  pad: 1.2
  pad_x: 1.8
  stack:
    - {text: channel, role: header, hug: true, align: end, fill: accent, colour: ground, pad: 0.2, pad_x: 0.5}
    - {space: 0, grow: 1}
    - {text: place, hug: true, size: 0.85, case: upper, fill: accent, colour: ground, pad: 0.15, pad_x: 0.7}
    - {text: headline, role: title, size: 1.6, case: [none, upper], lines: 1, fill: ground, pad: 0.25, pad_x: 0.4}
    - size: 0.8
      fill: ink
      colour: ground
      valign: center
      row:
        - {text: clock, hug: true, pad: 0.3, pad_x: 0.75}
        - {text: ticker, weight: 400, lines: 1, pad: 0.3}
