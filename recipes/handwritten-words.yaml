description: Single handwritten words, as cut from letters, notes and forms.
kinds: {word: 1}
lettering:
  handwritten: 1
  size: [32, 52]
  size_follows_script: true
  vertical: 0.02
  palettes: {pen: 3, print: 1}
  colour: {swapped: 0, ink: 0.85}
  textured: 0
  mottled: 0.4
  ground: {mottle_levels: [2, 10], dirt: 0.9}
  margin: [0, 0.5]
  framing: {curve: 1.7, line_height: 0.15, surroundings: [0.4, 1.6]}
  neighbours: 0.14
  neighbour: {word_gap_ems: [0.35, 0.7], word_shown_ems: [0.03, 0.12], line_gap_ems: [0.01, 0.15], line_shown_ems: [0.08, 0.3]}
  edges: 0.02
text:
  tokens: {running: 62, frequent: 18, rare: 8, compound: 20, name: 5, number: 5, price: 0.5, code: 0.5, punctuated: 7, random: 3}
  cases: {upper: 5, title: 17, lower: 76, mixed: 2}
degrade:
  presets: {light: 6, medium: 4}
  only: [perspective, rotation, lighting, shadow, defocus, low_contrast, low_resolution, noise, sharpening, jpeg]
  effects:
    perspective: {chance: 0.15, strength: [0, 0.3]}
    rotation: {chance: 0.5, strength: [0, 0.4]}
    lighting: {chance: 0.3}
    low_resolution: {chance: 0.2, strength: [0, 0.4]}
    defocus: {chance: 0.25, strength: [0, 0.35]}
    noise: {chance: 0.5}
    low_contrast: {chance: 0.15, strength: [0, 0.4]}
    shadow: {chance: 0.05}
    sharpening: {chance: 0.15}
    jpeg: {chance: 0.2}
