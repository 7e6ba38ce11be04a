"""Count each language's words for `ocrgen languages`. Tags as arguments limit it to those."""

import json
import sys

from ocrgen.core.languages import WITH_DATA
from ocrgen.text.vocabulary import wordlists

rows = ["# The words that each source adds to a language's list. Written by docs/count_words.py."]
for tag in WITH_DATA:
    counts = wordlists.count(tag) if tag in (sys.argv[1:] or WITH_DATA) else wordlists.counts(tag)
    rows.append(f"{tag} = {{ {', '.join(f'{json.dumps(name)} = {n}' for name, n in counts.items())} }}")
wordlists.COUNTS.write_text("\n".join(rows) + "\n", "utf-8")
