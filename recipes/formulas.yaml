description: Printed and handwritten mathematics, with LaTeX.
kinds: {formula: 1}
