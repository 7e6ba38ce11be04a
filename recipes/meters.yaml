description: Meters with seven-segment displays.
kinds: {meter: 1}
