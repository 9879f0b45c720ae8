"""What `sinew bake --mode vertex --format raw` does, as a quick Blender script would.

blender -b -P in_blender.py -- FILE BAKE FOLDER samples a glTF file's clips at the frames of sinew's
BAKE, and writes offsets and normals as halves, and the mesh. It measures no error.
"""
import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np


def read_vertices(meshes: list[Any]) -> Any:
    """Positions and normals in world space, as an array of 2 by vertices by 3."""
    graph = bpy.context.evaluated_depsgraph_get()
    parts = []
    for thing in (mesh.evaluated_get(graph) for mesh in meshes):
        both = np.empty((2, 3 * len(thing.data.vertices)), np.float32)
        thing.data.vertices.foreach_get("co", both[0])
        thing.data.vertices.foreach_get("normal", both[1])
        matrix = np.array(thing.matrix_world, np.float32)
        placed = both.reshape(2, -1, 3) @ matrix[:3, :3].T
        placed[0] += matrix[:3, 3]
        parts.append(placed)
    return np.concatenate(parts, axis=1)


def play(name: str) -> None:
    """The importer gives each clip a track of that name, on every object that it moves."""
    for thing in [*bpy.data.objects, *bpy.data.shape_keys]:
        if thing.animation_data:
            track = thing.animation_data.nla_tracks.get(name)
            thing.animation_data.action = track.strips[0].action if track else None


def main() -> None:
    file, bake, folder = (Path(word) for word in sys.argv[sys.argv.index("--") + 1:])
    setattr(np, "bool", bool)  # which Blender 3.4's importer needs
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(file))
    scene = bpy.context.scene
    meshes = [thing for thing in scene.objects if thing.type == "MESH"]
    rest = read_vertices(meshes)[0]
    texels = np.ones((2, len(rest), 4), np.float16)
    with (open(folder / "offsets.bin", "wb") as offsets,
          open(folder / "normals.bin", "wb") as normals):
        for clip in json.loads((bake / "bake.json").read_text(encoding="utf-8"))["clips"]:
            play(clip["name"])
            for frame in np.linspace(0, clip["period"] * scene.render.fps, clip["frames"]):
                scene.frame_set(int(frame), subframe=frame % 1)
                vertices = read_vertices(meshes)
                vertices[0] -= rest
                texels[:, :, :3] = vertices
                offsets.write(texels[0].data)
                normals.write(texels[1].data)
    bpy.ops.export_scene.gltf(filepath=str(folder / "mesh.glb"), export_animations=False,
                              export_skins=False)


main()
