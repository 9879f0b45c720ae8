"""Turns parts into indexed triangles with the vertex attributes that glTF expects."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from parts import Part
from rig import JOINTS, swap_sides
from shapes import tangent_frames
from textures import Atlas
from vectors import MIRROR, Floats, floats

MAX_INFLUENCES = 4

Attributes = dict[str, NDArray[np.generic]]  # By glTF attribute name, a row for each vertex.


@dataclass(frozen=True)
class Primitive:
    attributes: Attributes
    targets: list[Attributes]
    triangles: NDArray[np.uint16]


def primitive(parts: list[Part], atlas: Atlas) -> Primitive:
    """Merge parts that are all skinned or all unskinned, and have the same morph targets."""
    triangles, vertex_count = [], 0
    for part in parts:
        triangles.append(_triangles(part) + vertex_count)
        vertex_count += part.grid[..., 0].size
    return Primitive(
        _merge([_attributes(part, atlas) for part in parts]),
        [_merge([_deltas(part, target) for part in parts]) for target in parts[0].morphs],
        np.concatenate(triangles).astype(np.uint16))


def _merge(grids: list[Attributes]) -> Attributes:
    return {name: np.concatenate([np.concatenate(list(grid[name])) for grid in grids])
            for name in grids[0]}


def _triangles(part: Part) -> NDArray[np.int_]:
    rows, columns = part.grid.shape[:2]
    lower_left = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1, 1)
    quad = np.array([[0, 1, columns + 1], [0, columns + 1, columns]])
    triangles: NDArray[np.int_] = (lower_left + quad).reshape(-1, 3)
    return triangles[:, ::-1] if part.mirrored else triangles


def _sided(part: Part, vectors: Floats) -> Floats:
    return vectors * MIRROR if part.mirrored else vectors


def _attributes(part: Part, atlas: Atlas) -> Attributes:
    normals, tangents = tangent_frames(part.grid)
    handedness = -1 if part.mirrored else 1
    attributes: Attributes = {
        "POSITION": _sided(part, part.grid),
        "NORMAL": _sided(part, normals),
        "TANGENT": np.insert(_sided(part, tangents), 3, handedness, axis=-1),
        "TEXCOORD_0": atlas.coordinates(part),
    }
    if part.weights is not None:
        weights = np.broadcast_to(part.weights, (*part.grid.shape[:2], len(JOINTS)))
        attributes |= _influences(swap_sides(weights) if part.mirrored else weights)
    return attributes


def _influences(weights: Floats) -> Attributes:
    """Keep each vertex's strongest joints, strongest first, with weights that sum to 1."""
    joints = np.argsort(-weights, axis=-1, kind="stable")[..., :MAX_INFLUENCES]
    kept = floats(np.take_along_axis(weights, joints, axis=-1)).round(3)
    return {"JOINTS_0": np.where(kept > 0, joints, 0).astype(np.uint8),
            "WEIGHTS_0": kept / kept.sum(axis=-1, keepdims=True)}


def _deltas(part: Part, target: str) -> Attributes:
    morphed = part.morphs[target]
    return {"POSITION": _sided(part, morphed - part.grid),
            "NORMAL": _sided(part, tangent_frames(morphed)[0] - tangent_frames(part.grid)[0])}
