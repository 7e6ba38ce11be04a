# A page of a textbook: paragraphs between numbered formulas.
kind: formula
structure: latex
content: formulas
stock: [paper, recycled]
staging: [desk, scanner]
size: [22, 25]
width: [32, 36]
aspect: [0.78, 0.9]
layout:
  font: serif+text
  pad: [2, 2.6]
  pad_x: [2.4, 3]
  gap: 0.7
  leading: [1.25, 1.4]
  stack:
    - {row: [{text: header, role: header, italic: 0.5, case: [none, upper]}, {text: page, role: page_number, hug: true}], size: 0.85}
    - {text: title, role: heading, size: 1.3, weight: 700, colour: [ink, accent]}
    - grow: 1
      gap: 0.7
      cut: true
      stack:
        - repeat: steps
          each:
            - {text: text, role: paragraph, align: justify}
            - gap: 0.5
              row: [{formula: formula, align: center}, {text: number, role: label, hug: true, before: "(", after: ")"}]
