"""The ways to put each question in each language: many, so that a model learns the task, not a sentence."""

import functools
import itertools
import re
import tomllib

from ocrgen.core.languages import FOLDER, files_of, language
from ocrgen.core.unicode.locales import locale

QUESTIONS = FOLDER / "questions"
# Slots that are the same in every language.
NOTATION = {
    "corners": "[x0, y0, x1, y1]",
    "spots": '[{"text": ..., "box": [x0, y0, x1, y1]}]',
    "entities": '{"entities": [{"id": 0, "label": "header, question, answer or other", "text": ""}], '
    '"links": [[0, 1]]}',
}
_CHOICE = re.compile(r"<([^<>]*)>")


@functools.cache
def asking_language(lang: str) -> str:
    """The tag of the wordings that serve a language: English, if none does."""
    return ["en", *files_of(lang, (path.stem for path in QUESTIONS.glob("*.toml")))][-1]


@functools.cache
def wordings(tag: str) -> dict[str, tuple[str, ...]]:
    """Every wording of each question, with its slots unfilled. `tag` comes from `asking_language`."""
    written = tomllib.loads((QUESTIONS / f"{tag}.toml").read_text("utf-8"))
    return {key: tuple(one for line in lines for one in _spelt_out(line)) for key, lines in written.items()}


def language_name(lang: str, tag: str) -> str:
    """What the language `lang` is called in the language `tag`."""
    return language(lang).name if tag == "en" else str(locale(lang).getDisplayName(locale(tag)))


def _spelt_out(line: str) -> list[str]:
    parts = [part.split("|") if at % 2 else [part] for at, part in enumerate(_CHOICE.split(line))]
    return list(map("".join, itertools.product(*parts)))
