# The data page of a specimen passport of Utopia, with a zone of two lines.
kind: id_card
structure: json
setting: [office, station]
stock: laminate
outline: rounded
palette: ["#e9e4d6 #17171a #37507a", "#dfe8e6 #14181a #1d5c60", "#efe2df #1b1616 #7c2f3a"]
size: [22, 25]
width: 42
aspect: 1.42
content:
  country: {fixed: UTOPIA}
  warning: {fixed: SPECIMEN}
  state: {fixed: UTO}
  number: {pattern: '[A-HJ-NP-Z]{2}\d{7}'}
  surname: {sample: family_name}
  given: {sample: given_name}
  born: {sample: date, between: [1945, 2015], style: medium}
  sex: {sample: sex}
  birthplace: {sample: town}
  issued: {sample: date, between: [2016, 2026], style: medium}
  expires: {sample: date, after: issued, between: 10, style: medium}
  optional: {pattern: '\d{9,11}', chance: 0.5}
  zone: {mrz: td3}
  labels:
    fields:
      number: {phrase: form.passport}
      state: {phrase: form.nationality}
      surname: {phrase: form.family}
      given: {phrase: form.given}
      born: {phrase: form.birth}
      birthplace: {phrase: form.birthplace}
      issued: {phrase: invoice.issued}
      expires: {phrase: form.end}
      sex: {fixed: Sex}
styles:
  label: {size: 0.72, colour: accent, italic: 0.3, lines: 1, leading: 1.2}
  value: {font: [sans+text, mono], size: 1.15, weight: [500, 700], case: upper, lines: 1, leading: 1.2}
layout:
  font: sans+text
  valign: spread
  pad: 1.5
  pad_x: 1.8
  gap: 0.4
  ruling: guilloche
  stack:
    - gap: 0.9
      valign: center
      colour: accent
      lang: en
      row:
        - {shape: [crown, temple, wheat, sun], ems: 2.4}
        - {text: country, role: title, size: 1.9, font: serif+text, weight: 700, tracking: 0.2}
        - {text: warning, role: stamp, hug: true, size: 1.4, weight: 800, tracking: 0.15, colour: "#b3262c"}
    - gap: 1.8
      valign: center
      row:
        - {image: portrait, ems: 11.4, height: 14.8}
        - gap: 0.7
          stack:
            - row:
                - {stack: [{text: labels.state, use: label}, {text: state, use: value}]}
                - {stack: [{text: labels.number, use: label}, {text: number, use: value}]}
            - {stack: [{text: labels.surname, use: label}, {text: surname, use: value}]}
            - valign: end
              row:
                - {stack: [{text: labels.given, use: label}, {text: given, use: value}]}
                - {stack: [{text: labels.sex, use: label}, {text: sex, use: value}], ems: 3, lang: en}
            - row:
                - {stack: [{text: labels.born, use: label}, {text: born, use: value}]}
                - {stack: [{text: labels.birthplace, use: label}, {text: birthplace, use: value}]}
            - row:
                - {stack: [{text: labels.issued, use: label}, {text: issued, use: value}]}
                - {stack: [{text: labels.expires, use: label}, {text: expires, use: value}]}
    - font: OCR B|mono
      lang: en
      size: 1.38
      leading: 1.5
      tracking: 0.02
      weight: 500
      align: center
      lines: 1
      stack: [{repeat: zone, each: [{text: ., role: mrz}]}]
