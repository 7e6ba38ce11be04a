description: Letters, lists, study notes and sticky notes in handwriting fonts.
kinds: {handwriting: 1}
