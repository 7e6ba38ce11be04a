"""The fitted recipe as commented YAML, and its grounds."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import orjson
import yaml

from ocrgen.compose.crops.grounds import shape_of
from ocrgen.fitting.looks import Look
from ocrgen.fitting.measuring import Measured
from ocrgen.fitting.wording import Wording
from ocrgen.recipe import Recipe

RECIPE, GROUNDS = Path("recipe.yaml"), Path("grounds/grounds.jsonl")
_PLAIN_SHARE = 6  # per cent

_LETTERING = """\
lettering:
  # The examples with their text erased. Each line says where new text goes, its colour and its blur.
  grounds: {grounds}
  variation: {{margin: 0.1, rise: 0.15, slant: 0.2, blur: {blur}}}  # how far a crop strays from its ground
  stretch: [0.82, 1.2]  # on the width of each ground's letters
  spacing: {{normal_ems: [-0.04, 0.06]}}  # likewise
  tracking: 0
  colour: {{jitter_levels: 12}}
  finishes: {{plain: 5, painted: 4, rough: 1}}  # `painted` bends the strokes, as no font is the true one
  mottled: 0.3
  ground: {{mottle_levels: [3, 16]}}
  looks:"""

_PLAIN = """\
    other:  # no grounds: for what the examples do not show
      share: {share}
      styles: {{sans: 6, serif: 2, mono: 1, display: 1}}
      palettes: {{print: 2, fascia: 1}}"""

_DEGRADE = """\
degrade:  # little, since the grounds bring their own light and angle
  presets: {{light: 1, medium: 1}}
  only: [perspective, lighting, shadow, motion_blur, bloom, low_contrast, low_resolution,
         noise, sharpening, jpeg]
  effects:
    perspective: {{chance: 0.3, degrees: [2, 20]}}
    lighting: {{chance: 0.3}}
    shadow: {{chance: 0.05}}
    motion_blur: {{chance: 0.05}}
    bloom: {{chance: 0.3, brighter: 0.5}}
    low_contrast: {{chance: 0.1}}
    low_resolution: {{chance: 0.1}}
    noise: {{chance: 0.8, strength: [0.3, 1], sigma_levels: {noise}, coloured: 0.2}}
    sharpening: {{chance: 0.2}}
    jpeg: {{chance: 0.25, quality: [90, 30]}}"""


def _flow(value: Any) -> str:
    """A value as YAML on one line."""
    text = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6)
    return text.strip()[1:-1]


def _percents(weights: Mapping[str, float]) -> dict[str, int]:
    total = sum(weights.values())
    return {name: percent for name, weight in weights.items() if (percent := round(100 * weight / total))}


def _name(number: int) -> str:
    return f"look-{number + 1}"


def recipe_text(
    given: Recipe, out: Path, lang: str, wording: Wording | None, looks: Sequence[Look], blur: float
) -> str:
    """`given` holds the user's options, and `blur` is the factor on the grounds' own."""
    examples = [one for look in looks for one in look.examples]
    noise = np.percentile([one.noise for one in examples], (10, 75)).round(1).tolist()
    fonts = given.fonts.model_dump(mode="json", exclude_defaults=True)
    if given.fonts.folders:
        fonts["folders"] = [os.path.relpath(one.resolve(), out.resolve()) for one in given.fonts.folders]
    lines = [
        "# Written by `ocrgen fit`. Edit it freely, and keep the folder `grounds` beside it.",
        f"description: Crops like {len(examples)} examples.",
        f"kinds: {_flow(_percents(wording.kinds) if wording else {'word': 1})}",
        f"lang: {_flow(lang)}",
        *([f"fonts: {_flow(fonts)}"] if fonts else []),
        *_text(given, wording),
        _LETTERING.format(grounds=GROUNDS.as_posix(), blur=[round(blur * end, 2) for end in (0.6, 1.3)]),
    ]
    for number, look in enumerate(looks):
        shares = {"italic": look.italic, "upside_down": look.turned(2), "sideways": look.turned(1, 3)}
        lines += [
            f"    {_name(number)}:  # {look.description}",
            f"      share: {round((100 - _PLAIN_SHARE) * len(look.examples) / len(examples))}",
            f"      styles: {_flow(_percents(look.styles))}",
            f"      weight: {list(look.weight)}",
            *(
                f"      {key}: {share:.2g}"
                for key, one in shares.items()
                if (share := round(one, 2)) or key == "italic"
            ),
        ]
    return "\n".join([*lines, _PLAIN.format(share=_PLAIN_SHARE), _DEGRADE.format(noise=noise), ""])


def _text(given: Recipe, wording: Wording | None) -> Iterator[str]:
    def listed(patterns: Mapping[str, float]) -> Iterator[str]:
        for pattern, weight in sorted(patterns.items(), key=lambda item: -item[1]):
            quoted = pattern.replace("'", "''")
            # YAML allows a longer key only in this form.
            start = f"? '{quoted}'\n    " if len(quoted) > 250 else f"'{quoted}'"
            yield f"    {start}: {weight:.3g}" if weight >= 0.1 else f"    {start}: 0.1"

    yield "text:"
    if wording is None:
        yield "  patterns:"
        yield from listed(given.text.patterns)
        return
    if wording.patterns or wording.recurring:
        yield "  patterns:  # regular expressions; a weight is about the number of examples like it"
        yield from listed(wording.patterns)
    if wording.recurring:
        yield "    # Strings that recur in the examples."
        yield from listed(wording.recurring)
    if wording.tokens:
        yield f"  pattern_share: {wording.pattern_share:.2f}  # the rest is the language's own words"
        yield f"  tokens: {_flow(_percents(wording.tokens))}"
    if wording.cases:
        yield f"  cases: {_flow(_percents(wording.cases))}"


def ground_files(looks: Sequence[Look]) -> dict[Path, bytes]:
    """The list of grounds and their pictures, by their paths in the recipe's folder."""
    files: dict[Path, bytes] = {}
    rows = []
    for number, look in enumerate(looks):
        for one in look.examples:
            name = f"{len(files):03}.png"
            files[GROUNDS.with_name(name)] = png(one.ground)
            rows.append(
                orjson.dumps({"file": name, "look": _name(number), **_row(one, look.own_slant)}) + b"\n"
            )
    return files | {GROUNDS: b"".join(rows)}


def png(picture: np.ndarray) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()


def _row(one: Measured, own_slant: float) -> dict[str, Any]:
    # Faces that lean by themselves would otherwise lean twice.
    quad = one.quad + np.outer([-1, -1, 1, 1], (own_slant * one.height / 2, 0))
    return {
        "quad": quad.round(1).tolist(),
        "shape": shape_of(one.text),
        "ink": f"#{bytes(one.ink).hex()}",
        "stretch": round(float(np.clip(one.stretch, 0.1, 8)), 2),
        "spacing": round(float(np.clip(one.spacing, -0.05, 3)), 2),
        "blur": round(min(one.blur, 0.12 * one.height), 2),
        **({"gaps": np.round(one.gaps, 4).tolist()} if one.gaps else {}),
    }
