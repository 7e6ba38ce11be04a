description: Letters, lists, study notes and sticky notes written by hand.
kinds: {handwriting: 1}
