"""Imports the bake in this folder into Unreal 5.3 or later, under /Game/Sinew.

Run it with Tools > Execute Python Script. Running it again replaces the assets.
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import unreal

FOLDER = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(FOLDER))

from sinew_files import Bake, Glb  # noqa: E402
from sinew_material import build, edit  # noqa: E402


def asset_name(name: str) -> str:
    """In ASCII. Other letters become their numbers, so that two bakes do not share a folder."""
    spelled = "".join(c if c.isascii() else f"u{ord(c):04X}" for c in name)
    return re.sub(r"\W", "_", spelled)


class Importer:
    def __init__(self, bake: Bake, scratch: Path) -> None:
        self.bake = bake
        self.scratch = scratch
        self.path = "/Game/Sinew/" + asset_name(bake.folder.name)
        self.glb = Glb(bake.folder / bake.manifest["mesh"]["file"])
        self.maps: dict[tuple[int, str], Any] = {}

    def load(self, name: str, data: bytes, kind: Any, factory: Any = None, under: str = "") -> Any:
        """Imports a file with these contents, and returns the asset of that kind."""
        file = self.scratch / name
        file.write_bytes(data)
        task = edit(unreal.AssetImportTask(), filename=str(file), factory=factory, automated=True,
                    destination_path=self.path + under, replace_existing=True)
        unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
        for asset in task.get_objects():
            if isinstance(asset, kind):
                return asset
        raise RuntimeError(f"sinew: Unreal did not import {name}")

    def data_texture(self, name: str, exr: bytes, half: bool) -> Any:
        settings = unreal.TextureCompressionSettings
        return edit(
            self.load(f"T_{name}.exr", exr, unreal.Texture2D, unreal.TextureFactory()),
            virtual_texture_streaming=False, never_stream=True, srgb=False,
            mip_gen_settings=unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS,
            lod_group=unreal.TextureGroup.TEXTUREGROUP_16_BIT_DATA,
            filter=unreal.TextureFilter.TF_NEAREST,
            compression_settings=settings.TC_HDR if half else settings.TC_HDR_F32)

    def data_textures(self) -> dict[str, Any]:
        textures = {"Table": self.data_texture("Table", self.bake.table_exr(), half=False)}
        for name in "Motion", "Normals", "Tangents":
            files = self.bake.manifest["textures"].get(name.lower())
            textures[name] = (self.data_texture(name, self.bake.tiles_exr(files), self.bake.half)
                              if files else textures["Motion"])
        return textures

    def map(self, index: int, kind: str) -> Any:
        suffix, image = self.glb.image(index)
        if not suffix:
            unreal.log_warning(f"sinew: texture {index} is not PNG or JPEG, and is left out")
            return None
        if (index, kind) not in self.maps:
            compression = {"COLOR": "TC_DEFAULT", "MASKS": "TC_MASKS", "NORMAL": "TC_NORMALMAP"}
            self.maps[index, kind] = edit(
                self.load(f"T_Map{index}_{kind.title()}{suffix}", image, unreal.Texture2D,
                          unreal.TextureFactory()),
                virtual_texture_streaming=False,
                compression_settings=getattr(unreal.TextureCompressionSettings, compression[kind]),
                srgb=kind == "COLOR", flip_green_channel=kind == "NORMAL")
        return self.maps[index, kind]

    def materials(self) -> list[Any]:
        code = (self.bake.folder / "SinewCustomNode.hlsl").read_text(encoding="utf-8")
        textures = self.data_textures()
        materials = []
        for i, source in enumerate(self.glb.materials()):
            name = f"M_Slot{i}"
            if unreal.EditorAssetLibrary.does_asset_exist(f"{self.path}/{name}"):
                material = unreal.load_asset(f"{self.path}/{name}")
            else:
                material = unreal.AssetToolsHelpers.get_asset_tools().create_asset(
                    name, self.path, unreal.Material, unreal.MaterialFactoryNew())
            build(material, source, code, textures, self.map)
            materials.append(material)
        return materials

    def level(self, name: str, glb: Glb, under: str = "") -> Any:
        mesh = self.load(f"{name}.glb", glb.bare(name), unreal.StaticMesh, under=under)
        editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
        editor.set_nanite_settings(mesh, edit(editor.get_nanite_settings(mesh), enabled=False))
        return mesh

    def mesh(self, materials: list[Any]) -> Any:
        editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
        mesh = self.level("SM_Character", self.glb)
        lods = self.bake.manifest["mesh"]["lods"]
        for i, lod in enumerate(lods, 1):
            coarser = self.level(f"SM_LOD{i}", Glb(self.bake.folder / lod["file"]), "/LODs")
            if editor.set_lod_from_static_mesh(mesh, i, coarser, 0, True) != i:
                raise RuntimeError(f"sinew: Unreal did not take LOD {i}")
            for slot in range(editor.get_number_materials(coarser)):
                editor.set_lod_material_slot(mesh, slot, i, slot)
        for i in range(1 + len(lods)):
            editor.set_lod_build_settings(mesh, i, edit(
                editor.get_lod_build_settings(mesh, i), use_full_precision_u_vs=True,
                generate_lightmap_u_vs=False, remove_degenerates=False, recompute_normals=False,
                recompute_tangents=False, distance_field_resolution_scale=0.0))
        for slot, material in enumerate(materials):
            mesh.set_material(slot, material)

        edit(mesh, negative_bounds_extension=unreal.Vector(),
             positive_bounds_extension=unreal.Vector())
        rest, (low, high) = mesh.get_bounding_box(), self.bake.bounds()
        below = [max(a - b, 0) for a, b in zip(rest.min.to_tuple(), low)]
        above = [max(b - a, 0) for a, b in zip(rest.max.to_tuple(), high)]
        return edit(mesh, negative_bounds_extension=unreal.Vector(*below),
                    positive_bounds_extension=unreal.Vector(*above))

    def curves(self) -> None:
        """A curve table for each clip, if the root moves or there are sockets."""
        manifest = self.bake.manifest
        for i, clip in enumerate(manifest["clips"]):
            if manifest["sockets"] or clip.get("root_motion"):
                settings = edit(unreal.CSVImportSettings(),
                                import_type=unreal.CSVImportType.ECSV_CURVE_TABLE,
                                import_curve_interp_mode=unreal.RichCurveInterpMode.RCIM_LINEAR)
                factory = edit(unreal.CSVImportFactory(), automated_import_settings=settings)
                self.load(f"CT_Clip{i}.csv", self.bake.curves_csv(clip).encode(),
                          unreal.CurveTable, factory)

    def run(self) -> None:
        mesh = self.mesh(self.materials())
        self.curves()
        for i, clip in enumerate(self.bake.manifest["clips"]):
            facts = {key: clip[key] for key in ("name", "period", "end", "loops", "events")}
            unreal.EditorAssetLibrary.set_metadata_tag(mesh, f"Clip{i}", json.dumps(facts))
        unreal.EditorAssetLibrary.save_directory(self.path)
        unreal.log(f"sinew: imported {mesh.get_path_name()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        Importer(Bake(FOLDER), Path(temporary)).run()
