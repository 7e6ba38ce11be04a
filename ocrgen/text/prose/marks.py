"""How each script punctuates running text."""

import functools
from typing import NamedTuple

from ocrgen.core.language_data import language_data
from ocrgen.core.languages import language
from ocrgen.core.unicode import locales
from ocrgen.text.scripts import is_spaceless


class Marks(NamedTuple):
    """In a pattern, {} is the text that the marks go round. `breaks` stand between clauses."""

    statement: str = "{}."
    question: str = "{}?"
    breaks: tuple[str, ...] = (*(", ",) * 12, "; ", ": ", " – ")
    brackets: str = "({})"
    quotes: str = "“{}”"
    space: str = " "


_CHINESE = Marks("{}。", "{}？", (*("，",) * 10, "、", "、", "；", "："), "（{}）")
_BY_SCRIPT = {
    "Hans": _CHINESE,
    "Hant": _CHINESE,
    "Jpan": _CHINESE._replace(breaks=("、",)),
    "Kore": Marks(breaks=(", ", " ")),
    "Arab": Marks(question="{}؟", breaks=(*("، ",) * 12, "؛ ", ": ")),
    "Grek": Marks(question="{};", breaks=(*(", ",) * 12, ": ")),
    "Armn": Marks("{}։", "{}։"),
    "Ethi": Marks("{}።", breaks=("፣ ", "፣ ", "፤ ")),
    "Khmr": Marks("{}។", breaks=(" ",)),
    "Mymr": Marks("{}။", "{}။", ("၊ ", " ")),
    "Tibt": Marks("{}།", "{}།", ("། ",)),
    **dict.fromkeys(("Thai", "Laoo"), Marks("{}", "{}", (" ",))),
    **dict.fromkeys(("Deva", "Beng", "Guru", "Orya"), Marks("{}।")),
}


@functools.cache
def marks_of(lang: str) -> Marks:
    """The marks of the language's script, with ICU's quotation marks and whatever its file changes."""
    rules, marks = language_data(lang).prose, _BY_SCRIPT.get(language(lang).script, Marks())
    return marks._replace(
        statement=rules.statement or marks.statement,
        question=rules.question or marks.question,
        quotes="{}".join(locales.quotation_marks(lang)),
        space="" if is_spaceless(lang) else " ",
    )
