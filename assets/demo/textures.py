"""Packs the parts' finishes into one atlas, and paints its base colour and normal maps."""

import struct
import zlib
from collections.abc import Iterable

import numpy as np

from parts import Canvas, Finish, Part
from vectors import FRONT, Floats, floats, length, mix, unit, vector

SIZE = 1024
GUTTER = 8  # Repeated edge texels around each tile, so that mipmaps do not mix neighbours.


class Atlas:
    """Places tiles tallest first, each as near the top as it fits, with its last row uppermost."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._color = np.zeros((SIZE, SIZE, 3))
        self._normal = np.tile(FRONT, (SIZE, SIZE, 1))
        self._corners: dict[Finish, tuple[int, int]] = {}
        grids: dict[Finish, Floats] = {}
        for part in parts:
            grids.setdefault(part.finish, part.grid)
        skyline = np.zeros(SIZE, dtype=int)
        for finish in sorted(grids, key=lambda finish: (-finish.height, -finish.width)):
            width, height = finish.width + 2 * GUTTER, finish.height + 2 * GUTTER
            tops = np.lib.stride_tricks.sliding_window_view(skyline, width).max(axis=1)
            left, top = int(tops.argmin()), int(tops.min())
            if top + height > SIZE:
                raise ValueError(f"the finishes do not fit in a {SIZE} by {SIZE} atlas")
            skyline[left:left + width] = top + height
            self._corners[finish] = (left + GUTTER, top + GUTTER)
            for image, tile in zip((self._color, self._normal), _paint(finish, grids[finish])):
                image[top:top + height, left:left + width] = np.pad(
                    tile[::-1], ((GUTTER, GUTTER), (GUTTER, GUTTER), (0, 0)), mode="edge")

    def coordinates(self, part: Part) -> Floats:
        """Texture coordinates for the part's grid, from texel centre to texel centre."""
        left, top = self._corners[part.finish]
        rows, columns = part.grid.shape[:2]
        u, v = np.meshgrid(np.linspace(left, left + part.finish.width - 1, columns),
                           np.linspace(top + part.finish.height - 1, top, rows))
        return floats((np.stack([u, v], axis=-1) + 0.5) / SIZE)

    def color_png(self) -> bytes:
        return _png(self._color)

    def normal_png(self) -> bytes:
        # Steps of two levels are too fine to see, and compress much better.
        return _png(128 + 2 * np.round(self._normal * 63.5))


def _stretch(grid: Floats, rows: int) -> Floats:
    """Resample the first axis linearly."""
    along = np.linspace(0, len(grid) - 1, rows)
    below = np.minimum(along.astype(int), len(grid) - 2)
    return mix(grid[below], grid[below + 1], (along - below)[:, None])


def _paint(finish: Finish, grid: Floats) -> tuple[Floats, Floats]:
    """Return the tile's colours and tangent-space normals."""
    points = _stretch(_stretch(grid, finish.height).swapaxes(0, 1), finish.width).swapaxes(0, 1)
    u, v = np.meshgrid(np.linspace(0, 1, finish.width), np.linspace(0, 1, finish.height))
    coat = finish.paint(Canvas(u, v, points[..., 0], points[..., 1], points[..., 2]))

    def slope(axis: int) -> Floats:
        # The floor keeps slopes gentle where texels crowd together at the tip of a surface.
        texel_size = np.maximum(length(np.gradient(points, axis=axis)), 0.001)
        return floats(np.gradient(coat.relief, axis=axis) / texel_size)

    return coat.color, unit(vector(-slope(1), -slope(0), 1))


def _png(image: Floats) -> bytes:
    """Encode RGB levels from 0 to 255."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    rows = np.clip(np.round(image), 0, 255).astype(np.uint8).reshape(SIZE, -1)
    up_filter, bit_depth, truecolor = 2, 8, 2
    differences = np.diff(rows, axis=0, prepend=np.uint8(0))
    scanlines = np.insert(differences, 0, up_filter, axis=1)
    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBxxx", SIZE, SIZE, bit_depth, truecolor))
            + chunk(b"IDAT", zlib.compress(scanlines.tobytes(), 9)) + chunk(b"IEND", b""))
