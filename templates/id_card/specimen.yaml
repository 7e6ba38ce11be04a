# A specimen identity card of Utopia, the state that ICAO 9303 keeps for examples, with a zone that checks.
kind: id_card
structure: json
setting: [office, home]
stock: laminate
outline: rounded
palette: ["#dfe9ee #15181d #1f4d7a", "#ebe3d8 #1b1815 #7a2a2e", "#dde9dc #141a16 #205c46", "#e7e0ec #19161d #4d3578"]
size: [25, 29]
width: 34
aspect: 1.585
content:
  country: {fixed: UTOPIA}
  warning: {fixed: SPECIMEN}
  surname: {sample: family_name}
  given: {sample: given_name}
  born: {sample: date, between: [1945, 2008]}
  sex: {sample: sex}
  birthplace: {sample: town}
  number: {pattern: '[CFGHJKLMNPRTVWXYZ]{1,2}\d{7}'}
  issued: {sample: date, between: [2016, 2026]}
  expires: {sample: date, after: issued, between: 10}
  zone: {mrz: td1}
  labels:
    fields:
      surname: {phrase: form.family}
      given: {phrase: form.given}
      born: {phrase: form.birth}
      birthplace: {phrase: form.birthplace}
      issued: {phrase: invoice.issued}
      expires: {phrase: form.end}
      sex: {fixed: Sex}
styles:
  label: {size: 0.66, colour: accent, weight: 500, lines: 1, leading: 1.15}
  value: {size: 1.05, weight: [600, 700], case: upper, lines: 1, leading: 1.15}
layout:
  font: sans+text
  valign: spread
  pad: 0.9
  pad_x: 1.4
  gap: 0.3
  ruling: guilloche
  stack:
    - gap: 0.7
      valign: center
      colour: accent
      lang: en
      row:
        - {shape: [rosette, sun, star, temple], ems: 1.8}
        - {text: country, role: title, size: 1.4, font: [serif+text, sans+text], weight: 700, tracking: 0.15}
        - {text: warning, role: stamp, hug: true, weight: 800, tracking: 0.1, colour: "#b3262c"}
        - {text: number, ems: 7, size: 1.15, weight: 600, colour: ink, align: end, lines: 1}
    - gap: 1.3
      valign: start
      row:
        - {image: portrait, ems: 8.2, height: 10.6}
        - gap: 0.4
          stack:
            - {stack: [{text: labels.surname, use: label}, {text: surname, use: value}]}
            - {stack: [{text: labels.given, use: label}, {text: given, use: value}]}
            - gap: 0.8
              row:
                - {stack: [{text: labels.born, use: label}, {text: born, use: value}], width: 0.42}
                - {stack: [{text: labels.birthplace, use: label}, {text: birthplace, use: value}]}
            - gap: 0.8
              valign: end
              row:
                - {stack: [{text: labels.issued, use: label}, {text: issued, use: value}], width: 0.42}
                - {stack: [{text: labels.expires, use: label}, {text: expires, use: value}]}
                - {stack: [{text: labels.sex, use: label}, {text: sex, use: value}], ems: 1.8, lang: en}
    - font: OCR B|mono
      lang: en
      size: 1.55
      leading: 1.08
      tracking: 0.05
      weight: 500
      align: center
      lines: 1
      stack: [{repeat: zone, each: [{text: ., role: mrz}]}]
