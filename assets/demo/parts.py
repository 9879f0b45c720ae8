"""What the character is assembled from: surfaces that carry their own paint and skin weights."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from vectors import Floats


@dataclass(frozen=True)
class Canvas:
    """Where each texel of a part's tile lies on the part."""

    u: Floats  # 0 at the first column to 1 at the last.
    v: Floats  # 0 at the first row to 1 at the last.
    x: Floats  # The position in the rest pose.
    y: Floats
    z: Floats


@dataclass(frozen=True)
class Coat:
    """The finish of each texel."""

    color: Floats  # sRGB, 0 to 255.
    relief: Floats  # Height above the surface.


@dataclass(frozen=True)
class Finish:
    """A tile of the atlas. Parts with equal finishes share one, painted on the first of them."""

    paint: Callable[[Canvas], Coat]
    width: int
    height: int


@dataclass(frozen=True)
class Part:
    grid: Floats
    finish: Finish
    weights: Floats | None = None  # Per joint, for the whole part or each point; None if unskinned.
    morphs: dict[str, Floats] = field(default_factory=dict)  # The grid of each morph target.
    mirrored: bool = False  # Modelled on the left, but belongs on the right.


def on_right(parts: list[Part]) -> list[Part]:
    return [replace(part, mirrored=True) for part in parts]


def on_both_sides(parts: list[Part]) -> list[Part]:
    return parts + on_right(parts)
