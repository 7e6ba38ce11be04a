description: Number plates on cars.
kinds: {plate: 1}
