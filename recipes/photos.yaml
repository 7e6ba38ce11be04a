description: Your own photos (--photos DIR), with their text erased and new text in its place.
kinds: {photo: 1}
degrade:
  # A real photo already has a viewpoint, light and noise of its own.
  presets: {none: 2, light: 6, medium: 2}
  effects:
    perspective: {chance: 0.2}
    rotation: {chance: 0.2}
    lighting: {chance: 0.3}
