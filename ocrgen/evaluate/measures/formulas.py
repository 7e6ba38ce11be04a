"""Expression rates: the share of formulas with no wrong LaTeX token, or at most one, two or three."""

import re

from rapidfuzz.distance import Levenshtein

from ocrgen.evaluate.measures.family import Counts, means
from ocrgen.evaluate.measures.replies import unfenced

EXPRESSIONS = means("exprate", "exprate1", "exprate2", "exprate3")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S", re.DOTALL)
_UNSEEN = re.compile(r"[$~]|\\(?:[][(),;:! ]|q?quad|left|right|displaystyle)")


def latex_tokens(latex: str) -> list[str]:
    """Without delimiters and spacing, and without braces round a single token: `x^{2}` is `x^2`."""
    tokens: list[str] = []
    for token in _TOKEN.findall(unfenced(latex)):
        if token == "}" and len(tokens) > 1 and tokens[-2] == "{" and tokens[-1] not in ("{", "}"):
            del tokens[-2]
        elif not _UNSEEN.fullmatch(token):
            tokens.append(token)
    return tokens


def expression_counts(given: str, wanted: str) -> Counts:
    tokens = latex_tokens(given)
    # An empty answer is within three errors of a short formula, and still reads none of it.
    errors = Levenshtein.distance(tokens, latex_tokens(wanted), score_cutoff=3) if tokens else 4
    return 1, *(errors <= allowed for allowed in range(4))
