description: Till receipts that add up, on thermal paper, with their fields as JSON.
kinds: {receipt: 1}
degrade:
  effects:
    thermal_print: {chance: 0.75, strength: [0.1, 0.9]}
    thermal_fade: {chance: 0.5, strength: [0.1, 0.9]}
    streaks: {chance: 0.35, strength: [0.1, 0.9]}
    ink_bleed: {chance: 0.25}
    sharpening: {chance: 0.25}
