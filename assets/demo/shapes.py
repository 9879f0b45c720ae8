"""Surfaces as grids of points, shaped (rows, columns, 3).

Seen from outside, columns run to the right and rows run upwards. A grid that closes on itself
repeats its first column as its last, so that each side of the seam has its own texture coordinate.
"""

import numpy as np
from numpy.typing import ArrayLike

from vectors import FRONT, Floats, cosine, cross, floats, sine, spline, unit, vector

# Closes the end of a surface to the eye, yet leaves every triangle an area and a tangent.
TIP = 1e-4


def around(sides: int) -> Floats:
    """The azimuths of a closed ring: 0 is the front, and the seam is at the back."""
    return np.linspace(-180, 180, sides + 1)


def loft(rings: ArrayLike, sides: int, squareness: float = 0) -> Floats:
    """Join level rings, each (y, half width, half depth, z), listed from the bottom up.

    `squareness` takes the rings from ellipses at 0 to rounded rectangles at about 0.25.
    """
    y, half_width, half_depth, z = floats(rings).T[..., None]
    azimuth = around(sides)
    corners = 1 + squareness * sine(2 * azimuth) ** 2
    return vector(half_width * corners * sine(azimuth), y,
                  z + half_depth * corners * cosine(azimuth))


def lathe(profile: ArrayLike, sides: int) -> Floats:
    """Spin (y, radius) pairs, listed from the bottom up, about the Y axis."""
    return loft([(y, radius, radius, 0) for y, radius in floats(profile)], sides)


def ellipsoid(radii: tuple[float, float, float], rows: int, sides: int) -> Floats:
    elevation = np.linspace(-89.9, 89.9, rows)
    return lathe(np.column_stack([sine(elevation), cosine(elevation)]), sides) * floats(radii)


def tube(path: Floats, radii: ArrayLike, sides: int, facing: Floats = FRONT,
         flatness: float = 1) -> Floats:
    """Sweep a ring along `path`, scaled by `flatness` towards `facing`.

    `radii` are spread evenly along the path. The path must never run parallel to `facing`.
    """
    heading = unit(floats(np.gradient(path, axis=0)))
    side = unit(cross(heading, facing))
    front = cross(side, heading)
    radius = np.maximum(spline(floats(radii)[:, None], len(path)), TIP)
    azimuth = around(sides)[:, None]
    ring = side[:, None] * sine(azimuth) + front[:, None] * cosine(azimuth) * flatness
    return floats(path[:, None] + radius[:, None] * ring)


def hoop(half_width: float, half_height: float, thickness: float, rows: int) -> Floats:
    """A ring of wire in the XY plane."""
    angle = around(rows - 1)
    path = vector(half_width * sine(angle), half_height * cosine(angle), 0)
    return tube(path, [thickness, thickness], 5)


def place(points: Floats, origin: ArrayLike, orientation: Floats = np.eye(3)) -> Floats:
    """Turn `points` by `orientation`, then move them by `origin`."""
    return points @ orientation.T + floats(origin)


def tangent_frames(grid: Floats) -> tuple[Floats, Floats]:
    """Return unit normals, and unit tangents that point along the rows."""
    closed = np.allclose(grid[:, 0], grid[:, -1], rtol=0, atol=1e-9)
    rightward = floats(np.gradient(grid, axis=1))
    if closed:
        rightward[:, 0] = rightward[:, -1] = grid[:, 1] - grid[:, -2]
    upward = floats(np.gradient(grid, axis=0))
    return unit(cross(rightward, upward)), unit(rightward)
