# A warning under a coloured signal word.
kind: sign
content: warning_sign
takes_text: true
weight: 1.3
stock: [metal, plastic]
palette: [warning, safety]
staging: [wall, post]
outline: [rounded, rectangle]
size: [54, 72]
width: [10, 12]
companions: [0, 1]
layout:
  font: [sans+text, sans+condensed, sans+heavy]
  weight: [600, 900]
  align: center
  leading: 1.1
  pad: 0.3
  stack:
    - border: [ink, accent]
      stroke: 0.08
      grow: 1
      stack:
        - {text: heading, role: heading, size: [1.3, 1.6], case: upper, tracking: [0, 0.08], fill: accent, colour: ground, pad: 0.2, lines: 1}
        - pad: 0.5
          grow: 1
          valign: center
          gap: 0.3
          stack:
            - gap: 0.5
              valign: center
              row:
                - {shape: icon, ems: 2.4, when: warns, chance: 0.7}
                - gap: 0.15
                  stack:
                    - {text: message, role: warning, case: [upper, upper, none], lines: 4}
                    - {text: message, second: true, size: 0.65, lines: 3}
            - size: 0.42
              weight: 500
              stack: [{text: owner, role: owner, lines: 2}, {text: contact, role: contact, lines: 1}]
