"""The plain USTAR that shards use. `tarfile` takes many times as long over each header."""

import tarfile
from collections.abc import Iterable, Iterator

BLOCK = 512
END = bytes(2 * BLOCK)

_blank = tarfile.TarInfo("").tobuf(tarfile.USTAR_FORMAT)  # mode 644, owner 0, time 0
_OWNER, _TIME, _TAIL = _blank[100:124], _blank[136:148], _blank[156:]
_FIXED_SUM = sum(_OWNER + _TIME + b" " * 8 + _TAIL)


def header(name: bytes, size: int) -> bytes:
    octal = b"%011o\0" % size
    checksum = _FIXED_SUM + sum(name) + sum(octal)
    return b"%b%b%b%b%06o\0 %b" % (name.ljust(100, b"\0"), _OWNER, octal, _TIME, checksum, _TAIL)


def packed(key: bytes, members: Iterable[tuple[bytes, bytes]]) -> bytes:
    """One sample's members, given as (suffix, content)."""
    parts: list[bytes] = []
    for suffix, content in members:
        parts += header(key + b"." + suffix, len(content)), content, bytes(-len(content) % BLOCK)
    return b"".join(parts)


def unpacked(chunks: Iterable[bytes], strict: bool = False) -> Iterator[tuple[int, str, bytes]]:
    """Each member's offset, name and content. Raises ValueError where the bytes are not a whole member."""
    data, passed = b"", 0
    for chunk in chunks:
        data, at = data + chunk, 0
        while at + BLOCK <= len(data) and data[at]:
            name, size = data[at : at + 100].rstrip(b"\0"), int(data[at + 124 : at + 135], 8)
            if size < 0 or (strict and data[at : at + BLOCK] != header(name, size)):
                raise ValueError(f"the header at byte {passed + at} is damaged")
            end = at + BLOCK + size
            if end + -size % BLOCK > len(data):
                break
            yield passed + at, name.decode(), data[at + BLOCK : end]
            at = end + -size % BLOCK
        data, passed = data[at:], passed + at
        if len(data) > len(END) and not data[0]:
            raise ValueError(f"the header at byte {passed} is blank")
    if data != END and (data or strict):
        raise ValueError(f"it is cut off after byte {passed}")
