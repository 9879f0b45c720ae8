"""Builds sinew's demo character, a ranger with a lantern, as a binary glTF file.

Usage: python3 assets/demo/make_demo.py assets/demo.glb
"""

import argparse
from pathlib import Path

import numpy as np

import body
import head
import lantern
from glb import INDEX_BUFFER, VERTEX_BUFFER, Document, Json
from meshes import Attributes, Primitive, primitive
from motion import CLIPS, FRAME_RATE, Clip
from rig import JOINT_INDEX, JOINTS, rest_offset
from textures import Atlas
from vectors import Floats, floats, quaternion

LINEAR, LINEAR_MIPMAP_LINEAR, CLAMP_TO_EDGE = 9729, 9987, 33071
LANTERN_NODE = len(JOINTS)  # Joints are the first nodes, so each has one index as node and joint.


def add_materials(document: Document, atlas: Atlas) -> tuple[int, int]:
    """Return the material of the lantern's glass, then that of everything else."""
    sampler = document.add("samplers", {"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR,
                                        "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE})

    def texture(name: str, png: bytes) -> Json:
        image = document.add("images", {"name": name, "mimeType": "image/png",
                                        "bufferView": document.add_view(png)})
        return {"index": document.add("textures", {"sampler": sampler, "source": image})}

    surface = {"pbrMetallicRoughness": {"baseColorTexture": texture("color", atlas.color_png()),
                                        "metallicFactor": 0, "roughnessFactor": 0.75},
               "normalTexture": texture("normal", atlas.normal_png())}
    matte = document.add("materials", {"name": "Ranger", **surface})
    glow = document.add("materials", {"name": "Glow", **surface, "emissiveFactor": [1, 0.55, 0.15]})
    return glow, matte


def add_primitive(document: Document, geometry: Primitive, material: int) -> Json:
    def accessors(attributes: Attributes) -> Json:
        return {name: document.add_accessor(values, VERTEX_BUFFER, bounded=name == "POSITION")
                for name, values in attributes.items()}

    description: Json = {"attributes": accessors(geometry.attributes), "material": material,
                         "indices": document.add_accessor(geometry.triangles.ravel(), INDEX_BUFFER)}
    if geometry.targets:
        description["targets"] = [accessors(target) for target in geometry.targets]
    return description


def add_skeleton(document: Document) -> int:
    """Add the joints' nodes, and return their skin."""
    for name in JOINTS:
        children = [JOINT_INDEX[child] for child, joint in JOINTS.items() if joint.parent == name]
        if name == lantern.HOLDER:
            children.append(LANTERN_NODE)
        node: Json = {"name": name, "translation": rest_offset(name).round(7).tolist()}
        document.add("nodes", node | {"children": children} if children else node)
    inverse_binds = np.tile(np.eye(4), (len(JOINTS), 1, 1))
    inverse_binds[:, 3, :3] = [-joint.position for joint in JOINTS.values()]  # Column-major.
    return document.add("skins", {"name": "Ranger", "joints": list(JOINT_INDEX.values()),
                                  "skeleton": JOINT_INDEX["Hips"],
                                  "inverseBindMatrices": document.add_accessor(inverse_binds)})


def add_clip(document: Document, clip: Clip, face_node: int) -> None:
    poses = clip.keys()
    tracks: list[tuple[int, str, Floats]] = [
        (JOINT_INDEX["Hips"], "translation", floats([pose.hips_position for pose in poses]))]
    tracks += [(node, "rotation", floats([quaternion(pose.rotations[name]) for pose in poses]))
               for name, node in JOINT_INDEX.items()]
    if poses[0].morph_weights:
        weights = [pose.morph_weights[name] for pose in poses for name in head.MORPH_TARGETS]
        tracks.append((face_node, "weights", floats(weights)))
    times = document.add_accessor(np.arange(len(poses)) / FRAME_RATE, bounded=True)
    document.add("animations", {
        "name": clip.name,
        "samplers": [{"input": times, "output": document.add_accessor(values),
                      "interpolation": "LINEAR"} for _, _, values in tracks],
        "channels": [{"sampler": sampler, "target": {"node": node, "path": path}}
                     for sampler, (node, path, _) in enumerate(tracks)]})


def build() -> bytes:
    # The face is a mesh of its own so that the body's vertices need no morph deltas.
    figure, face = body.body() + head.surroundings(), head.face()
    frame, glass = lantern.frame(), lantern.glass()
    atlas = Atlas(figure + face + frame + glass)
    document = Document()
    glow, matte = add_materials(document, atlas)

    body_mesh = document.add("meshes", {
        "name": "Body", "primitives": [add_primitive(document, primitive(figure, atlas), matte)]})
    face_mesh = document.add("meshes", {
        "name": "Face", "primitives": [add_primitive(document, primitive(face, atlas), matte)],
        "weights": [0] * len(head.MORPH_TARGETS),
        "extras": {"targetNames": list(head.MORPH_TARGETS)}})
    lantern_mesh = document.add("meshes", {
        "name": "Lantern", "primitives": [add_primitive(document, primitive(frame, atlas), matte),
                                          add_primitive(document, primitive(glass, atlas), glow)]})

    skin = add_skeleton(document)
    document.add("nodes", {"name": "Lantern", "mesh": lantern_mesh,
                           "translation": lantern.TRANSLATION.round(7).tolist(),
                           "rotation": quaternion(lantern.ORIENTATION).round(7).tolist()})
    body_node = document.add("nodes", {"name": "Body", "mesh": body_mesh, "skin": skin})
    face_node = document.add("nodes", {"name": "Face", "mesh": face_mesh, "skin": skin})
    document.add("scenes", {"name": "Ranger", "nodes": [JOINT_INDEX["Hips"], body_node, face_node]})
    for clip in CLIPS:
        add_clip(document, clip, face_node)
    return document.encode(generator="sinew make_demo.py")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build sinew's demo character.")
    parser.add_argument("output", type=Path, help="the .glb file to write")
    parser.parse_args().output.write_bytes(build())


if __name__ == "__main__":
    main()
