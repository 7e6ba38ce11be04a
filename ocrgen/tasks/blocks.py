"""Looking up a record's blocks and lines, for questions about one of them."""

import collections
import itertools
from collections.abc import Iterator

from ocrgen.core.unicode.segments import line_breaks
from ocrgen.labels.record import BlockRecord, LineRecord, Record
from ocrgen.scene.model import PAGE_FURNITURE


def by_field(record: Record) -> dict[str, BlockRecord]:
    """Blocks by their field, for the fields that were drawn once."""
    blocks = [block for block in record["blocks"] if block["role"] not in ("second", "ruby")]
    times = collections.Counter(block["field"] for block in blocks)
    return {block["field"]: block for block in blocks if times[block["field"]] == 1}


def furniture(record: Record) -> set[int]:
    """The places in `blocks` of running heads, footers and page numbers."""
    return {
        at for part in record.get("layout", ()) if part["role"] in PAGE_FURNITURE for at in part["blocks"]
    }


def flowing(block: BlockRecord, lang: str) -> str:
    """A block's text on one line, or "" if it wraps at a place where there may or may not be a space."""
    lines = block["text"].split("\n")
    wraps = set(itertools.accumulate(map(len, lines[:-1])))
    return "" if wraps and wraps.intersection(line_breaks("".join(lines), lang)) else " ".join(lines)


def named_values(
    record: Record, naming: str, valued: str
) -> Iterator[tuple[str, str, BlockRecord, BlockRecord]]:
    """Each value whose name is legible and stands once: its field, the name, and the blocks of both.

    `naming` and `valued` end the fields of the two, as `.key` and `.value` do.
    """
    fields = by_field(record)
    names = {field: block for field, block in fields.items() if field.endswith(naming)}
    letters = {field: "".join(one["text"].split()).rstrip(":：").casefold() for field, one in names.items()}
    times = collections.Counter(letters.values())
    for field, block in names.items():
        name, own = flowing(block, record["lang"]).rstrip(":： "), field.removesuffix(naming) + valued
        if name and block["legible"] and times[letters[field]] == 1 and own in fields:
            yield own, name, block, fields[own]


def is_lost(record: Record, item: BlockRecord) -> bool:
    """Whether so much of a block is lost that it cannot be given: half its letters, or any figure."""
    if item["legible"]:
        return False
    lines = (line for line in record["lines"] if record["blocks"][line["block"]] is item)
    lost = "".join(word["text"] for line in lines for word in line["words"] if not word["legible"])
    return any(map(str.isdecimal, lost)) or 2 * len(lost) >= len("".join(item["text"].split()))


def all_lost(line: LineRecord) -> bool:
    return not any(word["legible"] for word in line["words"])
