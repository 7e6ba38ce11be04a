description: Printed and handwritten-looking mathematics, with LaTeX.
kinds: {formula: 1}
