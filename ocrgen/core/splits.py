"""How fonts and text are shared out among the splits, when a recipe holds them out."""

from typing import Literal

Split = Literal["train", "validation", "test"]

# The range of hashes, as fractions, of the corpus lines that each split may use.
TEXT_SHARES: dict[Split, tuple[float, float]] = {
    "train": (0, 0.8),
    "validation": (0.8, 0.9),
    "test": (0.9, 1),
}
# Families of one script are dealt out in this order, so that a script with few still reaches `test`.
FONT_DEAL: tuple[Split, ...] = ("train", "test", "validation", "train", "train", "train", "train", "train")
