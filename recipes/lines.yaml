description: Single lines, from print and from signs.
extends: words
kinds: {line: 1}
lettering:
  size: [20, 38]
  distant: 0
  styles: {sans+text: 34, serif+text: 30, sans: 12, sans+condensed: 5, slab: 3, mono: 6, display: 3, script: 3, hand: 4}
  weight: [350, 720]
  stretch: [0.85, 1.1]
  tracking: 0.06
  vertical: 0.05
  finishes: {plain: 86, outline: 3, shadow: 4, extrusion: 2, gradient: 1, rough: 4}
  palettes: {print: 45, thermal: 8, pen: 5, fascia: 14, bold: 6, heritage: 6, transit: 6, warm: 10}
  textured: 0.15
  mottled: 0.2
text:
  tokens: {frequent: 56, rare: 18, phrasebook: 4, name: 7, number: 4, price: 1, code: 1, url: 1, punctuated: 6, random: 2}
  cases: {upper: 22, title: 18, lower: 60}
degrade:
  effects:
    perspective: {chance: 0.3, strength: [0, 0.35]}
    rotation: {chance: 0.4, strength: [0, 0.3]}
    arc: {chance: 0.03, strength: [0, 0.3]}
    low_resolution: {chance: 0.25, strength: [0.2, 0.8]}
