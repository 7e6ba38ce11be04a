import random

GENERATE = "generate words --lang en --count 12 --shard-size 8 --workers 1 --out data"


def _flipped(data):
    at = len(data) // 2
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


DAMAGES = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbage": lambda data: random.Random(0).randbytes(len(data)),
    "zeros": lambda data: bytes(len(data)),
    "flipped": _flipped,
    "other json": lambda data: b"[]",
}


def spoil(path, damage):
    """As a new file, since this process may still map the old one."""
    data = path.read_bytes()
    path.unlink()
    path.write_bytes(DAMAGES[damage](data))


def content(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("lock"))
    return {path.relative_to(folder): path.read_bytes() for path in files}
