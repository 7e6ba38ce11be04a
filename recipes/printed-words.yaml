description: Single words from books, forms, faxes and black-and-white scans.
kinds: {word: 1}
lettering:
  size: [22, 44]
  size_follows_script: true
  styles: {serif+text: 56, serif: 10, sans+text: 27, slab: 2, mono: 5}
  weight: [330, 720]
  stretch: [0.82, 1.18]
  italic: 0.05
  tracking: 0.03
  vertical: 0.03
  palettes: {print: 1}
  colour: {ink: 0.92, swapped: 0}
  textured: 0
  mottled: 0.3
  ground: {mottle_levels: [2, 12], dirt: 1}
  margin: [0, 0.35]
  framing: {curve: 1.6, line_height: 0.45}
  neighbours: 0.05
  edges: 0.02
  edge: {inked: 1, ruled: 1}
text:
  tokens: {frequent: 40, rare: 26, compound: 10, vowelled: 12, phrasebook: 2, name: 4, number: 3, code: 1, punctuated: 12, random: 6}
  cases: {upper: 10, title: 20, lower: 70}
degrade:
  presets: {light: 4, medium: 5, heavy: 1}
  only: [perspective, rotation, uneven_ink, lighting, binarisation, defocus, low_contrast, low_resolution, noise, jpeg]
  effects:
    perspective: {chance: 0.1, strength: [0, 0.3]}
    rotation: {chance: 0.4, strength: [0, 0.3]}
    uneven_ink: {chance: 0.7, strength: [0, 1]}
    lighting: {chance: 0.2}
    binarisation: {chance: 0.35, strength: [0, 1]}
    defocus: {chance: 0.25}
    low_contrast: {chance: 0.25}
    low_resolution: {chance: 0.1, strength: [0, 0.5]}
    noise: {chance: 0.35}
    jpeg: {chance: 0.15}
