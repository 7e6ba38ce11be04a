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
from ocrgen.core.pixels import luminance
from ocrgen.fitting import displays
from ocrgen.fitting.looks import Look
from ocrgen.fitting.measuring import Measured
from ocrgen.fitting.wording import Wording
from ocrgen.recipe import Recipe
from ocrgen.typeset.matching.strips import grey_of, slant_of

RECIPE, GROUNDS = Path("recipe.yaml"), Path("grounds/grounds.jsonl")
# Thin strokes hide part of their blur from the measure, and drawing on a ground adds some, in pixels.
_BLUR_GAIN, _OWN_BLUR = 1.45, 0.15
_USUAL_PEN = 0.06  # ems
_SCAN_PAPER, _SCAN_CONTRAST = 235, 150  # grey levels that a scan's paper and contrast reach
_PLAIN_SHARE, _PLAIN_SHARE_IF_FEW_FONTS = 6, 15  # per cent
_VARIANTS_IF_FEW_FONTS = 0.75

_LETTERING = """\
lettering:
  # The examples with their text erased. Each line says where new text goes, its colour and its blur.
  grounds: {grounds}
  variation: {{margin: 0.1, rise: 0.15, slant: 0.2}}  # how far a crop strays from its ground
  stretch: [0.76, 1.15]  # on the width of each ground's letters
  spacing: {{normal_ems: [-0.04, 0.06]}}  # likewise
  tracking: 0
  colour: {{jitter_levels: 12}}
{surface}
  looks:"""

_OBJECT = """\
  finishes: {plain: 10, painted: 8, shadow: 2, outline: 1, rough: 1}  # `painted` bends the strokes
  mottled: 0.3
  ground: {mottle_levels: [3, 16]}"""

_RELIEF = """\
  finishes: {relief: 8, plain: 1, painted: 1}  # the examples look stamped or embossed
  mottled: 0.5
  ground: {mottle_levels: [3, 12]}"""

_FEW_FONTS = """\
  # There are few fonts for these letters, so their strokes are varied more.
  finishes: {plain: 5, painted: 9, shadow: 2, outline: 3, extrusion: 2, rough: 1}
  finish: {tremor_ems: [0.03, 0.09]}
  mottled: 0.55
  ground: {mottle_levels: [4, 24]}"""

_PAPER = """\
  finishes: {plain: 12, painted: 5, rough: 2}  # `painted` bends the strokes
  textured: 0"""

_PLAIN = """\
    other:  # no grounds: for what the examples do not show
      share: {share}
      styles: {{sans: 6, serif: 2, mono: 1, display: 1}}
      palettes: {{print: 2, fascia: 1}}"""

_DEGRADE = """\
degrade:  # little, since the grounds bring their own light and angle
  presets: {{light: 1, medium: 1}}
  only: [{only}, bloom, low_contrast, low_resolution,
         noise, sharpening, jpeg]
  effects:
{effects}
    bloom: {{chance: 0.3, brighter: 0.5}}
    low_contrast: {{chance: 0.1}}
    low_resolution: {{chance: 0.1}}
    noise: {{chance: 0.8, strength: [0.3, 1], sigma_levels: {noise}, coloured: 0.2}}
    sharpening: {{chance: 0.2}}
    jpeg: {{chance: 0.25, quality: [90, 30]}}"""

_PHOTOGRAPHED = {
    "perspective": "{chance: 0.3, degrees: [2, 20]}",
    "lighting": "{chance: 0.3}",
    "shadow": "{chance: 0.05}",
    "motion_blur": "{chance: 0.05}",
}
_SCANNED = {
    "uneven_ink": "{chance: 0.3, strength: [0, 0.6], threshold: [0.35, 0.52]}  # as on scanned paper",
    "binarisation": "{chance: 0.2, strength: [0, 0.5]}",
}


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
    given: Recipe, out: Path, lang: str, wording: Wording | None, looks: Sequence[Look], has_fonts: bool
) -> str:
    """`given` holds the user's options. `has_fonts` says that fonts are written beside the recipe."""
    examples = [one for look in looks for one in look.examples]
    fonts = given.fonts.model_dump(mode="json", exclude_defaults=True)
    if given.fonts.folders:
        fonts["folders"] = [os.path.relpath(one.resolve(), out.resolve()) for one in given.fonts.folders]
    if has_fonts:
        fonts |= {"folders": [*fonts.get("folders", []), displays.FOLDER.name], "catalogue": True}
    few_fonts = 2 * sum(len(look.examples) for look in looks if look.lacks_fonts) > len(examples)
    if few_fonts:
        fonts.setdefault("variants", _VARIANTS_IF_FEW_FONTS)
    plain = _PLAIN_SHARE_IF_FEW_FONTS if few_fonts else _PLAIN_SHARE
    surface = _FEW_FONTS if few_fonts else _OBJECT
    surface = _RELIEF if examples[0].in_relief else _PAPER if _are_scans(examples) else surface
    lines = [
        "# Written by `ocrgen fit`. Edit it freely, and keep the folders that lie beside it.",
        f"description: Crops like {len(examples)} examples.",
        f"kinds: {_flow(_percents(wording.kinds) if wording else {'word': 1})}",
        f"lang: {_flow(lang)}",
        *([f"fonts: {_flow(fonts)}"] if fonts else []),
        *_text(given, wording),
        _LETTERING.format(grounds=GROUNDS.as_posix(), surface=surface),
    ]
    for number, look in enumerate(looks):
        shares = {
            "italic": look.italic,
            "handwritten": look.handwritten,
            "upside_down": look.turned(2),
            "sideways": look.turned(1, 3),
        }
        lines += [
            f"    {_name(number)}:  # {look.description}",
            f"      share: {round((100 - plain) * len(look.examples) / len(examples))}",
            f"      styles: {_flow(_percents(look.styles))}",
            f"      weight: {list(look.weight)}",
            *(
                f"      {key}: {share:.2g}"
                for key, one in shares.items()
                if (share := round(one, 2)) or key == "italic"
            ),
        ]
    return "\n".join([*lines, _PLAIN.format(share=plain), *_handwriting(looks), _degrade(examples), ""])


def _handwriting(looks: Sequence[Look]) -> Iterator[str]:
    if written := [one for look in looks if look.handwritten for one in look.examples]:
        slants = np.degrees(np.arctan([slant_of(grey_of(one.crop)) for one in written]))
        low, high = np.percentile(slants, (25, 90)).round().tolist()
        pens = np.percentile([one.stroke / _USUAL_PEN for one in written], (20, 80)).clip(0.5, 3).round(1)
        yield f"handwriting: {{slant_degrees: [{low - 5:g}, {high + 8:g}], pen_width: {pens.tolist()}}}"


def _are_scans(examples: Sequence[Measured]) -> bool:
    paper, ink = np.array([(luminance(one.paper), luminance(one.ink)) for one in examples]).T
    return bool(np.mean((paper > _SCAN_PAPER) & (paper - ink > _SCAN_CONTRAST)) > 0.5)


def _degrade(examples: Sequence[Measured]) -> str:
    noise = np.percentile([one.noise for one in examples], (10, 75)).clip(0, 20).round(1).tolist()
    own = _SCANNED if _are_scans(examples) else _PHOTOGRAPHED
    effects = "\n".join(f"    {name}: {settings}" for name, settings in own.items())
    return _DEGRADE.format(noise=noise, only=", ".join(own), effects=effects)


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


def ground_files(looks: Sequence[Look], growth: float) -> dict[Path, bytes]:
    """The list of grounds and their pictures, by their paths in the recipe's folder.

    Each text's place is enlarged by the share `growth` of its height.
    """
    files: dict[Path, bytes] = {}
    rows = []
    for number, look in enumerate(looks):
        for one in look.examples:
            name = f"{len(files):03}.png"
            # A hand's loops and tails reach anywhere, so nothing round it is sure to be free of them.
            files[GROUNDS.with_name(name)] = png(one.wiped if look.handwritten else one.ground)
            row = {"file": name, "look": _name(number), **_row(one, look, growth)}
            rows.append(orjson.dumps(row) + b"\n")
    return files | {GROUNDS: b"".join(rows)}


def png(picture: np.ndarray) -> bytes:
    return cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()


def _row(one: Measured, look: Look, growth: float) -> dict[str, Any]:
    # A writer, and a face that leans by itself, would otherwise lean twice.
    lean = (
        one.quad[0, 0] - one.quad[3, 0]
        if look.handwritten
        else 0
        if one.cursive
        else look.own_slant * one.height
    )
    quad = one.quad + np.outer([-1, -1, 1, 1], (lean / 2, 0))
    quad += growth * one.height / 2 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    return {
        "quad": quad.round(1).tolist(),
        "shape": shape_of(one.text),
        "ink": f"#{bytes(one.ink).hex()}",
        "stretch": round(float(np.clip(one.stretch / (1 + growth), 0.1, 8)), 2),
        "spacing": round(float(np.clip(one.spacing, -0.05, 3)), 2),
        "blur": round(float(np.clip(_BLUR_GAIN * one.blur - _OWN_BLUR, 0, 0.1 * one.height)), 2),
        **({"gaps": np.round(one.gaps, 4).tolist()} if one.gaps else {}),
        **({"first_line": round(one.first_line, 2)} if one.first_line else {}),
    }
