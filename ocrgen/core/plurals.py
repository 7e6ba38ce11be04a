"""English counts, for messages and reasoning."""


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as `1 shard` or `2,000 shards`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
