# A price on a shelf's edge.
kind: label
content: price_tag
stock: plastic
palette: ["#f8f8f5 #17171a #cc171c", "#fbdf2a #17171a #c4141a", "#f8f8f5 #17171a #12549e"]
staging: shelf
size: [27, 31]
width: [27, 29]
layout:
  font: [sans+text, sans+condensed]
  stack:
    - &goods {space: [3.5, 5], picture: shelves}
    - &rail {space: 0.5, fill: "#b4b7ba"}
    - {text: offer, role: offer, fill: accent, colour: ground, size: 1.4, weight: 900, case: upper, align: center, pad: 0.15, lines: 1}
    - pad: 0.7
      pad_x: 1.6
      gap: 0.3
      grow: 1
      valign: center
      stack:
        - stack:
            - {text: name, role: title, size: 1.5, weight: 700, case: [upper, none], lines: 1}
            - {text: name, second: true, lines: 1}
            - {text: brand, role: brand, lines: 1}
        - gap: 0.6
          valign: end
          row:
            - width: 0.4
              size: 0.7
              stack: [{barcode: barcode, height: 3}, {text: digits, role: barcode, align: center, lines: 1}]
            - {text: price.value, role: price, font: [sans+heavy, sans+condensed], size: 3.8, weight: 900, leading: 1, colour: [ink, accent], align: end, lines: 1}
        - size: 0.68
          gap: 0.4
          row:
            - {text: origin, role: origin, lines: 1}
            - {text: article.key, role: key, hug: true}
            - {text: article.value, role: code, hug: true}
    - *rail
    - *goods
