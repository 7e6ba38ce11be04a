"""A small blank form, its table, and the template that fills it in."""

from kit import font_file
from PIL import Image, ImageDraw, ImageFont

PRINTED = {"Full name:": (40, 210), "Date of birth:": (20, 290), "Keep a copy": (40, 412)}
CLAIM = r"""kind: claim
picture: blank.png
data: people.csv
structure: json
content:
  title: {fixed: CLAIM FORM}
  number: {pattern: '[A-Z]{2}-\d{6}'}
  name: {column: name}
  born: {sample: date}
layout:
  stack:
    - {text: title, box: [40, 30, 500, 90]}
    - {text: number, box: [620, 40, 900, 80], font: mono}
    - {text: name, box: [200, 200, 700, 250], font: hand}
    - {text: born, box: [200, 280, 500, 330]}
"""


def font():
    return ImageFont.truetype(font_file("Arimo"), 26)


def blank_form(folder):
    """Write blank.png, people.csv, and the boxes of the printed lines as words.txt."""
    picture = Image.new("RGB", (960, 520), (240, 236, 224))
    draw, rows = ImageDraw.Draw(picture), []
    for text, place in PRINTED.items():
        draw.text(place, text, (20, 20, 20), font())
        left, top, right, bottom = draw.textbbox(place, text, font())
        rows.append(f"{left - 3},{top - 3},{right + 3},{bottom + 3},{text}\n")
    for y in (250, 330):
        draw.line((200, y, 700, y), (60, 60, 60), 2)
    picture.save(folder / "blank.png")
    (folder / "words.txt").write_text("".join(rows))
    (folder / "people.csv").write_text("name,paid,plan\nAnn Lee,yes,gold\nOmar Haddad,No,Basic\n")
