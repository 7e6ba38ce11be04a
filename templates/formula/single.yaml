# One printed formula, as it is cut out of a scan.
kind: formula
structure: latex
content: formulas
weight: 2
stock: [paper, paper, recycled]
staging: scanner
size: [34, 50]
width: 30
layout: {stack: [{formula: steps.0.formula, align: center}], hug: true, pad: [0.6, 1.3], pad_x: [0.8, 1.8]}
