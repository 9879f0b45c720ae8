"""Run by Blender: each action writes world-space positions, as little-endian floats in glTF's axes.

pose GLB CLIP SECONDS OUT   import a file and pose it
decode BAKE FRAME OUT       import a bake's mesh and move it by one frame of its EXR
make BLEND OUT              save a bent, morphed tube whose file holds a script, at its frame 12
"""

import json
import math
import sys
from pathlib import Path

import bpy
import numpy

numpy.__dict__.setdefault("bool", bool)  # which Blender 3.4's glTF add-on still uses


def meshes():
    return [item for item in bpy.context.scene.objects if item.type == "MESH"]


def posed_points():
    graph = bpy.context.evaluated_depsgraph_get()
    for item in (each.evaluated_get(graph) for each in meshes()):
        for vertex in item.data.vertices:
            x, y, z = item.matrix_world @ vertex.co
            yield x, z, -y


def pose(path, clip, seconds):
    bpy.ops.import_scene.gltf(filepath=path)
    for owner in [*bpy.data.objects, *bpy.data.shape_keys]:
        if owner.animation_data:
            tracks = owner.animation_data.nla_tracks
            owner.animation_data.action = tracks[clip].strips[0].action if clip in tracks else None
    bpy.context.scene.frame_set(round(float(seconds) * bpy.context.scene.render.fps))
    return posed_points()


def decode(folder, frame):
    manifest = json.loads(Path(folder, "bake.json").read_text())
    layout, clip = manifest["textures"], manifest["clips"][0]
    image = bpy.data.images.load(str(Path(folder, layout["motion"][0]).resolve()))
    image.colorspace_settings.name = "Non-Color"
    texels = numpy.array(image.pixels[:]).reshape(-1, layout["width"], 4)[::-1]
    bpy.ops.import_scene.gltf(filepath=str(Path(folder, manifest["mesh"]["file"])))
    for mesh in (item.data for item in meshes()):
        addresses = mesh.uv_layers[manifest["mesh"]["address_uv_set"]].data
        for corner in mesh.loops:
            column, flipped_row = addresses[corner.index].uv
            row = int(frame) * layout["rows_per_frame"] + round(1 - flipped_row)
            x, y, z = mesh.vertices[corner.vertex_index].co
            yield (x, z, -y) + texels[row, round(column), :3] * clip["scale"][:3]


def make(path):
    bpy.ops.object.armature_add()
    rig = bpy.context.object
    bpy.ops.mesh.primitive_cylinder_add(vertices=6, location=(0, 0, 1))
    tube = bpy.context.object
    tube.parent = rig
    tube.vertex_groups.new(name="Bone").add(range(12), 1, "REPLACE")
    tube.modifiers.new("skin", "ARMATURE").object = rig
    tube.shape_key_add(name="rest")
    wide = tube.shape_key_add(name="wide")
    wide.data[0].co.y += 1
    wide.value = 0.5
    bone = rig.pose.bones[0]
    for frame, angle in (0, 0), (24, 1):
        bone.rotation_quaternion = math.cos(angle), math.sin(angle), 0, 0
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    script = bpy.data.texts.new("on_load.py")
    script.write("open('script-ran', 'w').close()")
    script.use_module = True
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(path).resolve()), compress=True)
    bpy.context.scene.frame_set(12)
    return posed_points()


action, *arguments, output = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
points = {"pose": pose, "decode": decode, "make": make}[action](*arguments)
numpy.array(list(points), "<f4").tofile(output)
