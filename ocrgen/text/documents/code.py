"""Listings that look like programs, and names that look like theirs."""

from ocrgen.core.seeds import Rng

_VERBS = "get set load save parse build find read write update merge split check compute apply init sort"
_NOUNS = (
    "node item value index count size name path file buffer result state config user token row column key "
    "offset queue graph edge weight model batch score limit stream record table event cache error width"
)


def identifier(rng: Rng, camel: bool = False, verb: bool = False) -> str:
    first = rng.pick((_VERBS if verb else _NOUNS).split())
    if not verb and rng.happens(0.55):
        return first
    second = rng.pick(_NOUNS.split())
    return first + second.title() if camel else f"{first}_{second}"


def listing(rng: Rng, length: int) -> list[str]:
    """About so many lines in the manner of Python, of C or of SQL."""
    if rng.happens(0.12):
        return _query(rng)
    braces = rng.happens(0.5)
    names = [identifier(rng, braces) for _ in range(5)]
    end, step = ";" * braces, " " * rng.pick((2, 4, 4))

    def value() -> str:
        a, b = rng.sample(names, 2)
        call = identifier(rng, braces, verb=True)
        forms = f"{call}({a})", f"{a}.{call}({b})", f"{a}[{rng.pick('ij0')}]", f'{call}("{identifier(rng)}")'
        return rng.pick((*forms, f"{a} {rng.pick('+-*/%')} {rng.pick((b, str(rng.integer(1, 64))))}"))

    def opening() -> str:
        a, b = rng.sample(names, 2)
        if rng.happens(0.4):
            return f"for (i = 0; i < {a}; i++) {{" if braces else f"for {a} in {b}:"
        test = f"{a} {rng.pick(('<', '>', '==', '!=', '>='))} {rng.pick((b, str(rng.integer(0, 99))))}"
        word = rng.pick(("if", "if", "while"))
        return f"{word} ({test}) {{" if braces else f"{word} {test}:"

    name, arguments = identifier(rng, braces, verb=True), names[: rng.integer(1, 2)]
    kind = rng.pick(("int", "float", "char"))
    lines = [
        f"{kind} {name}({', '.join(f'{kind} {one}' for one in arguments)}) {{"
        if braces
        else f"def {name}({', '.join(arguments)}):"
    ]
    depth = 1
    while len(lines) < length - 1 or depth > 1:
        if depth < 3 and len(lines) < length - 3 and rng.happens(0.35):
            lines.append(step * depth + opening())
            depth += 1
        elif rng.happens(0.12):
            lines.append(
                f"{step * depth}{'//' if braces else '#'} {rng.pick(_VERBS.split())} the {identifier(rng)}"
            )
        lines.append(f"{step * depth}{rng.pick(names)} {rng.pick(('=', '=', '=', '+='))} {value()}{end}")
        if depth > 1 and rng.happens(0.55):
            depth -= 1
            lines += [step * depth + "}"] * braces
    return [*lines, f"{step}return {rng.pick(names)}{end}", *["}"] * braces]


def _query(rng: Rng) -> list[str]:
    a, b, c, table = (identifier(rng) for _ in range(4))
    return [
        f"SELECT {a}, {rng.pick(('SUM', 'MAX', 'COUNT'))}({b})",
        f"  FROM {table}s",
        f"  WHERE {c} {rng.pick('<>=')} {rng.integer(1, 900)}",
        f"  {rng.pick(('GROUP', 'ORDER'))} BY {a};",
    ]
