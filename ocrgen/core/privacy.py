"""Keeping credentials and local paths out of what is shown or stored."""

import os
import re

_HIDDEN = "***"
# A password may hold any character, so it runs to the last @. `Path` leaves one slash after the scheme.
# Before an @ in Azure's and Oracle's URLs stands a container, and after a port comes a path.
_LOGIN = re.compile(
    r"(?<=\w\w:/)(/?+)([^\s/:]*:(?!\d+/)\S{0,2000}|(?<=/)(?<!abfs://)(?<!abfss://)(?<!oci://)[^\s/]+)@"
)
_QUERY = re.compile(r"(?<=\w\w:/)([^\s?]{0,2000}\?)([^\s=]*=\S*?)(?=[:;,)'\"]*(?:\s|$))")
_LOCAL = re.compile(r"[/\\.~]|[A-Za-z]:[/\\]")
_SHORTEST_SECRET = 4  # a shorter piece of a password would match ordinary words


def without_credentials(text: object, url: str = "") -> str:
    """The text with the login and the query of every URL hidden.

    Give the `url` if the text is another library's message about it, which may quote a piece of either.
    """
    shown = _QUERY.sub(rf"\1{_HIDDEN}", _LOGIN.sub(rf"\1{_HIDDEN}@", str(text)))
    for _, secret in (*_LOGIN.findall(url), *_QUERY.findall(url)):
        for piece in sorted(re.split(r"[/?#@:&=]", secret), key=len, reverse=True):
            if len(piece) >= _SHORTEST_SECRET:
                shown = shown.replace(piece, _HIDDEN)
    return shown


def last_name(location: str | os.PathLike[str]) -> str:
    """What to call a file, a folder or a URL in something that may be published: the end of its path."""
    text = os.fspath(location)
    text = without_credentials(text).partition("?")[0] if "://" in text else os.path.abspath(text)
    return os.path.basename(text.rstrip("/"))


def public_name(model: str) -> str:
    """A model's name with no local path: `hf:/home/jane/t5` is `hf:t5`, and a name on the hub stays.

    It goes by the text alone, so that every machine gives the same answer.
    """
    sort, place = match.groups() if (match := re.fullmatch(r"(\w\w+:)(?!//)(.+)", model)) else ("", model)
    # The hub has OWNER/MODEL[@REVISION], and OWNER/MODEL/FILE for models that are one file.
    too_deep = place.partition("@")[0].count("/") > 1 and not place.endswith((".onnx", ".txt"))
    if _LOCAL.match(place) or too_deep:
        return sort + re.split(r"[/\\]", without_credentials(place).rstrip("/\\"))[-1]
    return model
