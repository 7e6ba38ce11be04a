"""Taking an answer out of the wrapping that chat models put round it."""

import json
import re
from typing import Any

_FENCED = re.compile(r"```[\w-]*[ \t]*\n(.*?)(?:```|\Z)", re.DOTALL)
_OPENING = re.compile(r"[\[{]")


def unfenced(reply: str) -> str:
    found = _FENCED.search(reply)
    return (found[1] if found else reply).strip()


def json_in(reply: str, numbers_as_text: bool = False) -> Any:
    """The JSON value at the reply's first bracket, or None. As text, 12.50 keeps its last zero."""
    reply = unfenced(reply)
    start = _OPENING.search(reply)
    decoder = json.JSONDecoder(parse_float=str, parse_int=str) if numbers_as_text else json.JSONDecoder()
    try:
        return decoder.raw_decode(reply, start.start())[0] if start else None
    except (ValueError, RecursionError):
        return None
