description: Posters for concerts, festivals, lectures and sales.
kinds: {poster: 1}
