# The back of a food packet.
kind: label
content: food_label
weight: 1.3
stock: [card, plastic, paper]
palette: [pack, warm, bistro]
staging: desk
outline: [rectangle, rounded]
size: [20, 22]
width: [34, 37]
styles:
  pair: {gap: 0.35}
layout:
  font: [sans+text, sans+condensed]
  leading: 1.2
  stack:
    - fill: accent
      colour: ground
      pad: 0.8
      pad_x: 1.3
      gap: 0.9
      valign: center
      row:
        - {shape: emblem, ems: 3}
        - gap: 0.3
          stack:
            - {text: brand, role: brand, font: [script, serif, slab], size: 1.3, weight: 600, lines: 1}
            - {text: name, role: title, font: [display, sans+heavy, slab], size: 2.2, weight: 800, lines: 1}
    - pad: 1.2
      gap: 1.1
      valign: start
      grow: 1
      row:
        - gap: 0.45
          size: 0.95
          stack:
            - stack:
                - {text: ingredients.key, role: key, weight: 700, after: ":", case: [upper, none]}
                - {text: ingredients.value, role: ingredients}
            - {text: notes, role: warning, weight: 600}
            - stack: [{text: maker, role: maker}, {text: address, role: address}, {text: origin, role: origin}]
            - border: ink
              pad: 0.4
              stack:
                - {use: pair, row: [{text: expiry.key, role: key, after: ":"}, {text: expiry.value, role: expiry, hug: true, font: mono}]}
                - {use: pair, row: [{text: lot.key, role: key, after: ":"}, {text: lot.value, role: lot, hug: true, font: mono}]}
            - use: pair
              row: [{text: net.key, role: key, hug: true}, {text: net.value, role: quantity, hug: true, size: 1.6, weight: 700}]
        - gap: 0.7
          fill: "#fbfbf9"
          colour: "#161618"
          pad: 0.4
          stack:
            - border: "#161618"
              stroke: 0.08
              pad: 0.45
              gap: 0.12
              size: 0.95
              stack:
                - {text: nutrition, role: heading, weight: 900, size: 1.25, lines: 2}
                - {text: per, role: subtitle, align: end, underline: "#161618", stroke: 0.25, pad: 0.3, pad_x: 0}
                - repeat: nutrients
                  each:
                    - underline: "#55555a"
                      pad: 0.1
                      gap: 0.4
                      row: [{text: key, role: key, lines: 1}, {text: value, role: value, hug: true, weight: 700}]
            - stack: [{barcode: barcode, height: 3}, {text: digits, role: barcode, font: mono, size: 0.9, align: center, lines: 1}]
