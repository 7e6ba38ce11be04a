# A poster or a hoarding: a picture, a headline and who it is from.
kind: street
content: advert
stock: paper
palette: [playbill, bold, sale, fascia, print]
size: 40
width: [5.5, 8]
layout:
  font: [sans+text, sans+heavy, sans+condensed, serif, display, slab]
  weight: [400, 900]
  align: [center, start]
  pad: [0.2, 0.5]
  gap: [0.1, 0.4]
  stack:
    - {text: headline, role: title, case: [none, upper], leading: [1, 1.2], colour: [ink, ink, accent], lines: 3}
    - choice:
        - {space: [3, 6], picture: any}
        - {space: [3, 6], picture: any}
        - {shape: [burst, rosette, rays, emblem], width: [0.4, 0.7], colour: accent}
    - {text: note, role: note, font: [sans+text, serif], size: [0.55, 0.8], case: [none, upper], leading: 1.1, lines: 2}
