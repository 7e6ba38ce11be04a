description: Single words as a detector cuts them out of photos.
kinds: {word: 1}
lettering:
  size: [24, 46]
  size_follows_script: true
  distant: 0.2
  vertical: 0.04
  styles: {sans+text: 28, sans: 20, sans+condensed: 9, serif: 22, slab: 4, display: 10, mono: 2, script: 2, hand: 3}
  weight: [400, 900]
  stretch: [0.75, 1.2]
  italic: 0.07
  tracking: 0.1
  finishes: {plain: 44, painted: 18, outline: 8, hollow: 2, shadow: 10, extrusion: 8, glow: 3, gradient: 3, texture: 2, rough: 2}
  palettes: {fascia: 30, bold: 14, heritage: 14, road: 8, transit: 8, warning: 8, warm: 6, print: 8, clinical: 4}
  textured: 0.3
  mottled: 0.55
  margin: [0, 0.45]
  neighbours: 0.08
  edges: 0.06
degrade:
  presets: {light: 4, medium: 5, heavy: 1}
  effects:
    perspective: {chance: 0.45}
    shear: {chance: 0.85}
    bloom: {chance: 0.45}
    rotation: {chance: 0.25}
    lighting: {chance: 0.5}
    low_resolution: {chance: 0.25, strength: [0.25, 0.8]}
    defocus: {chance: 0.2}
    motion_blur: {chance: 0.07}
    noise: {chance: 0.5}
    arc: {chance: 0.025}
    wave: {chance: 0.01}
    low_contrast: {chance: 0.3}
    shadow: {chance: 0.08}
    glare: {chance: 0.05}
    sharpening: {chance: 0.2}
    jpeg: {chance: 0.15}
