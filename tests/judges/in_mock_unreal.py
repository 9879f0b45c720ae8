"""in_mock_unreal.py BAKE...: runs each bake's import script against a mock of Unreal's module.

The files that it imports are left in the bake's folder. So are the code of its Custom node, as
struct.hlsl and body.hlsl, and the mesh's extended box, as bounds.bin.
"""

import runpy
import shutil
import struct
import sys
from pathlib import Path
from unittest.mock import MagicMock


class Object:
    """Keeps its properties, and takes any call."""

    def __init__(self):
        self.properties = {}

    def set_editor_property(self, key, value):
        self.properties[key] = value

    def __getattr__(self, name):
        return MagicMock()


def run(folder):
    unreal = MagicMock()
    kinds = {suffix: type(name, (Object,), {}) for suffix, name in
             [(".exr", "Texture2D"), (".glb", "StaticMesh"), (".csv", "CurveTable")]}
    for kind in kinds.values():
        setattr(unreal, kind.__name__, kind)
    assets, expressions = {}, []

    def import_asset(tasks):
        file = Path(tasks[0].properties["filename"])
        shutil.copy(file, folder)
        asset = assets[file.stem] = kinds.get(file.suffix, kinds[".exr"])()
        corner = MagicMock(to_tuple=lambda: (0, 0, 0))
        asset.get_bounding_box = lambda: MagicMock(min=corner, max=corner)
        tasks[0].get_objects = lambda: [asset]

    def create_expression(material, kind):
        expressions.append(Object())
        return expressions[-1]

    unreal.AssetImportTask = Object
    unreal.Vector = lambda *xyz: xyz
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks = import_asset
    unreal.MaterialEditingLibrary.create_material_expression = create_expression
    editor = unreal.get_editor_subsystem()
    editor.set_lod_from_static_mesh = lambda mesh, lod, *rest: lod
    editor.get_number_materials = lambda mesh: 2

    sys.modules["unreal"] = unreal
    for module in "sinew_files", "sinew_material":
        sys.modules.pop(module, None)
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    import sinew_files
    sinew_files.LARGEST_SIDE = SIDE
    script = runpy.run_path(str(folder / "sinew_import.py"), run_name="__main__")
    assert script["asset_name"]("v1.2 \u8d70") == "v1_2_u8D70"

    codes = [e.properties["code"] for e in expressions if "code" in e.properties]
    assert not any("owned" in text for text in [*codes, *assets])
    # glslang loses track of who calls whom after a struct's methods in a function's body.
    definition, end, body = max(codes, key=len).rpartition("};\n")
    (folder / "struct.hlsl").write_text(definition + end)
    (folder / "body.hlsl").write_text(body)
    mesh = assets["SM_Character"].properties
    below, above = mesh["negative_bounds_extension"], mesh["positive_bounds_extension"]
    (folder / "bounds.bin").write_bytes(struct.pack("6f", *(-x for x in below), *above))


SIDE = 128  # so that the pages take several columns of tiles
for name in sys.argv[1:]:
    run(Path(name).resolve())
