description: Single words as a detector cuts them out of photos.
kinds: {word: 1}
lettering:
  size: [17, 40]
  styles: {sans+text: 30, sans: 18, sans+condensed: 9, serif: 22, slab: 4, display: 9, mono: 2, script: 3, hand: 3}
  weight: [340, 860]
  stretch: [0.75, 1.2]
  italic: 0.1
  tracking: 0.14
  finishes: {plain: 60, outline: 8, hollow: 2, shadow: 10, extrusion: 8, glow: 3, gradient: 4, texture: 3, rough: 2}
  palettes: {fascia: 30, bold: 14, heritage: 14, road: 8, transit: 8, warning: 8, warm: 6, print: 8, clinical: 4}
  textured: 0.3
  margin: [0, 0.4]
  neighbours: 0.06
  edges: 0.04
degrade:
  presets: {light: 3, medium: 5, heavy: 2}
  effects:
    perspective: {chance: 0.4}
    rotation: {chance: 0.4}
    shear: {chance: 0.2}
    lighting: {chance: 0.5}
    low_resolution: {chance: 0.4, strength: [0.35, 0.95]}
    low_contrast: {chance: 0.3}
    shadow: {chance: 0.08}
    glare: {chance: 0.05}
    jpeg: {chance: 0.15}
