"""Run by Blender for the sinew command: exports SOURCE as the GLB file TARGET.

Paths come as the last three arguments and never as code. A warning, or on failure the reason, goes
into the file COMPLAINT.
"""

import sys
from pathlib import Path

import bpy


def export(source: str, target: str) -> str:
    import numpy  # here, so that its absence is reported like any other failure

    numpy.__dict__.setdefault("bool", bool)  # which Blender 3.4's glTF add-on still uses
    # Opened here, as on Blender's command line a file that cannot be read leaves the default cube.
    bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)

    # Applying modifiers drops shape keys, which matter more.
    has_shape_keys = any(mesh.shape_keys for mesh in bpy.data.meshes)
    options = {
        "filepath": target,
        "export_format": "GLB",
        "export_all_influences": True,
        "export_apply": not has_shape_keys,
    }
    known = bpy.ops.export_scene.gltf.get_rna_type().properties
    bpy.ops.export_scene.gltf(**{key: value for key, value in options.items() if key in known})

    kinds = {modifier.type for item in bpy.data.objects for modifier in item.modifiers}
    if has_shape_keys and kinds - {"ARMATURE"}:
        return "modifiers other than armatures are left out, to keep the shape keys"
    return ""


def main() -> int:
    source, target, complaint = sys.argv[-3:]
    try:
        message, status = export(source, target), 0
    except Exception as error:
        message, status = (str(error).strip() or repr(error)).splitlines()[-1], 1
    Path(complaint).write_text(message, encoding="utf-8")
    return status


sys.exit(main())
