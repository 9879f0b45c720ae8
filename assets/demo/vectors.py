"""Array maths shared by every module. Lengths are in metres and angles in degrees."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Scalars: TypeAlias = float | Floats


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def vector(x: Scalars, y: Scalars, z: Scalars) -> Floats:
    """Broadcast the components together and stack them along a new last axis."""
    return np.stack(np.broadcast_arrays(floats(x), floats(y), floats(z)), axis=-1)


LEFT, UP, FRONT = vector(1, 0, 0), vector(0, 1, 0), vector(0, 0, 1)
MIRROR = vector(-1, 1, 1)  # Multiply by this to swap left and right.


def length(vectors: Floats) -> Floats:
    return floats(np.linalg.norm(vectors, axis=-1))


def unit(vectors: Floats) -> Floats:
    return vectors / length(vectors)[..., None]


def cross(first: Floats, second: Floats) -> Floats:
    return floats(first[..., [1, 2, 0]] * second[..., [2, 0, 1]]
                  - first[..., [2, 0, 1]] * second[..., [1, 2, 0]])


def sine(degrees: Scalars) -> Floats:
    return floats(np.sin(np.radians(degrees)))


def cosine(degrees: Scalars) -> Floats:
    return floats(np.cos(np.radians(degrees)))


def smoothstep(start: float, end: float, value: Scalars) -> Floats:
    """Ease from 0 at `start` to 1 at `end`, whichever of them is the larger."""
    progress = np.clip((value - start) / (end - start), 0, 1)
    return floats(progress * progress * (3 - 2 * progress))


def bell(offset: Scalars, width: float) -> Floats:
    """1 where `offset` is 0, fading to about a third at `width` on either side."""
    return floats(np.exp(-np.square(offset / width)))


def mix(start: Floats, end: Floats, amount: Floats) -> Floats:
    """Interpolate vectors, with one `amount` for each."""
    return start + (end - start) * amount[..., None]


def spline(controls: ArrayLike, count: int) -> Floats:
    """Take `count` samples of the Catmull-Rom curve through the rows of `controls`."""
    points = floats(controls)
    slopes = floats(np.gradient(points, axis=0))
    along = np.linspace(0, len(points) - 1, count)
    span = np.minimum(along.astype(int), len(points) - 2)
    return hermite(points[span], slopes[span], points[span + 1], slopes[span + 1],
                   (along - span)[:, None])


def hermite(start: Scalars, start_slope: Scalars, end: Scalars, end_slope: Scalars,
            progress: Scalars) -> Floats:
    """The cubic with the given values and slopes where `progress` is 0 and 1."""
    remaining = 1 - progress
    return floats(remaining ** 2 * (start * (1 + 2 * progress) + start_slope * progress)
                  + progress ** 2 * (end * (1 + 2 * remaining) - end_slope * remaining))


def rotation(pitch: Scalars = 0, yaw: Scalars = 0, roll: Scalars = 0) -> Floats:
    """The matrix that rolls about Z, then pitches about X, then yaws about Y."""
    def about(axis: Floats, degrees: Scalars) -> Floats:
        skew = cross(np.eye(3), axis)
        return floats(np.eye(3) + sine(degrees) * skew + (1 - cosine(degrees)) * skew @ skew)

    return about(UP, yaw) @ about(LEFT, pitch) @ about(FRONT, roll)


def quaternion(matrix: Floats) -> Floats:
    """Convert a rotation of less than half a turn to (x, y, z, w) with w positive."""
    return unit(floats([matrix[2, 1] - matrix[1, 2], matrix[0, 2] - matrix[2, 0],
                        matrix[1, 0] - matrix[0, 1], 1 + np.trace(matrix)]))
