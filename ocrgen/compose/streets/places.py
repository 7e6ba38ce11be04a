"""The kinds of place that a street scene shows."""

from collections.abc import Mapping
from typing import NamedTuple

from ocrgen.core.settings import Range


class Locality(NamedTuple):
    """A kind of place. Lengths are in metres."""

    setting: str
    side: Range  # from the camera to each wall
    length: Range  # to the wall at the end
    bay: Range  # the width of one shop, or of one stretch of wall
    fronts: tuple[str, ...]  # what a bay may be
    floor: str
    things: Mapping[str, float]  # the usual number of each in view
    ceiling: Range | None = None
    views: tuple[str, ...] = ()  # what shows in the distance, out of doors
    gallery: float = 0  # the chance of a second floor of shops


LOCALITIES = {
    "shops": Locality(
        "street",
        side=(3.5, 9),
        length=(16, 34),
        bay=(4, 7.5),
        fronts=("shop", "shop", "shop", "shop", "wall"),
        floor="road",
        views=("sky",),
        things={"person": 3, "tree": 1, "plant": 1, "car": 0.6, "bicycle": 0.6, "street_lamp": 1}
        | {"railing": 0.7, "garland": 0.5, "post": 1.5, "placard": 1.5},
    ),
    "mall": Locality(
        "shop",
        side=(2.5, 7),
        length=(12, 30),
        bay=(3.5, 7),
        fronts=("shop", "shop", "shop", "wall"),
        floor="floor",
        ceiling=(4.2, 5.2),
        gallery=0.3,
        things={
            "person": 4,
            "plant": 1,
            "railing": 0.8,
            "garland": 0.3,
            "pillar": 0.8,
            "hung": 1.5,
            "placard": 2,
        },
    ),
    "station": Locality(
        "station",
        side=(2.5, 6),
        length=(10, 26),
        bay=(3, 5),
        fronts=("wall", "wall", "shop"),
        floor="floor",
        ceiling=(3.9, 4.4),
        things={"person": 4, "railing": 1.2, "pillar": 1.5, "hung": 3, "placard": 1},
    ),
    "aisle": Locality(
        "shop",
        side=(1.3, 2.4),
        length=(5, 11),
        bay=(2.4, 2.4),
        fronts=("shelves",),
        floor="floor",
        ceiling=(3.3, 3.8),
        things={"person": 0.5, "hung": 2, "placard": 0.5},
    ),
    "roadside": Locality(
        "street",
        side=(5, 10),
        length=(26, 40),
        bay=(5, 8),
        fronts=("verge", "verge", "hoarding", "hoarding", "shop"),
        floor="road",
        views=("park", "fields", "mountains", "skyline"),
        things={"tree": 3, "car": 1.2, "street_lamp": 1.5, "railing": 1, "person": 0.5, "post": 5},
    ),
}
