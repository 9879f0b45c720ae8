"""Characters that are large in one way each."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]


class Glb:
    """A glTF document and its one buffer."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.json: Json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": []}

    def add(self, values: NDArray[Any], dtype: str = "<f4") -> int:
        """Adds an accessor with a row of `values` for each element."""
        rows = values.reshape(len(values), -1).astype(dtype)
        views, accessors = self.json["bufferViews"], self.json["accessors"]
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes})
        self.data += rows.tobytes()
        accessors.append({
            "bufferView": len(views) - 1, "count": len(rows),
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]],
            "componentType": {"<f4": 5126, "<u4": 5125, "<u2": 5123}[dtype]})
        return len(accessors) - 1

    def save(self, path: Path) -> Path:
        self.json["buffers"] = [{"byteLength": len(self.data)}]
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data),
                                     len(text), b"JSON")
                         + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        return path


def add_sheet(glb: Glb, vertices: int, joints: int, morphs: int) -> Json:
    """A square grid. Each vertex follows a joint and the next, and each morph lifts a patch."""
    side = int(vertices ** 0.5)
    index = np.arange(side * side)
    row, column, zeros = index // side, index % side, 0 * index
    corner = index[(row < side - 1) & (column < side - 1)]
    faces = corner[:, None] + np.array([0, 1, side, 1, side + 1, side])
    place = index * (joints - 1) / len(index)
    first, share = place.astype(int), place % 1
    patches = (abs(index - len(index) * i / morphs) < len(index) / 40 for i in range(morphs))
    return {
        "indices": glb.add(faces.ravel(), "<u4"),
        "attributes": {
            "POSITION": glb.add(np.stack([column / side, row / side, zeros], 1)),
            "NORMAL": glb.add(np.stack([zeros, zeros, zeros + 1], 1)),
            "JOINTS_0": glb.add(np.stack([first, first + 1, zeros, zeros], 1), "<u2"),
            "WEIGHTS_0": glb.add(np.stack([1 - share, share, zeros, zeros], 1))},
        "targets": [{"POSITION": glb.add(np.outer(p, [0, 0, 0.02]))} for p in patches]}


def add_clip(glb: Glb, number: int, joints: int, morphs: int) -> Json:
    """A second at 30 Hz, in which every joint sways and every morph fades."""
    times = np.linspace(0, 1, 31)
    keys = glb.add(times)
    outputs, targets = [], []
    for joint in range(joints):
        half = 0.03 * np.sin(2 * np.pi * times + joint + number)
        outputs.append(glb.add(np.stack([np.sin(half), 0 * half, 0 * half, np.cos(half)], 1)))
        targets.append({"node": joint, "path": "rotation"})
    if morphs:
        phases = 2 * np.pi * times[:, None] + np.arange(morphs)
        outputs.append(glb.add(np.maximum(0, np.sin(phases)).ravel()))
        targets.append({"node": joints, "path": "weights"})
    return {"name": f"clip{number}", "samplers": [{"input": keys, "output": o} for o in outputs],
            "channels": [{"sampler": i, "target": t} for i, t in enumerate(targets)]}


def write_character(path: Path, joints: int = 30, vertices: int = 2500, morphs: int = 0,
                    clips: int = 1) -> Path:
    """Its joints are a tree in which each has two children."""
    glb = Glb()
    nodes: list[Json] = [{"name": f"joint{i}", "translation": [0, 0.05, 0],
                          "children": [c for c in (2 * i + 1, 2 * i + 2) if c < joints]}
                         for i in range(joints)]
    glb.json.update(
        nodes=[*nodes, {"mesh": 0, "skin": 0}], skins=[{"joints": list(range(joints))}],
        meshes=[{"primitives": [add_sheet(glb, vertices, joints, morphs)]}],
        animations=[add_clip(glb, i, joints, morphs) for i in range(clips)])
    return glb.save(path.with_suffix(".glb"))


def write_capture(path: Path, seconds: int) -> Path:
    """BVH of 31 joints at 120 Hz: slow waves, and a little noise as from a camera."""
    limb = "JOINT j{}\n{{\nOFFSET 0 0.1 0.02\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
    limbs = "".join("".join(limb.format(6 * i + k) for k in range(6))
                    + "End Site\n{\nOFFSET 0 0.1 0\n}\n" + "}\n" * 6 for i in range(5))
    random = np.random.default_rng(1)
    times = np.arange(seconds * 120)[:, None] / 120
    frames: NDArray[Any] = 20 * np.sin(times * random.uniform(0.5, 5, 96))
    frames += random.normal(0, 0.01, frames.shape)
    frames[:, :3] /= 20
    path = path.with_suffix(".bvh")
    np.savetxt(path, frames, "%.4f", comments="", header=(
        "HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\n"
        "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
        f"{limbs}}}\nMOTION\nFrames: {len(frames)}\nFrame Time: 0.00833333"))
    return path
