description: Specimen identity cards and passports, with valid machine-readable zones.
kinds: {id_card: 1}
