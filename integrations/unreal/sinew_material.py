"""Builds a material that plays a bake, with the look of one of its glTF materials."""

import math
from typing import Any, Callable, Optional

import unreal

from sinew_files import Json

# An expression, and the name of one of its outputs.
Pin = tuple[Any, str]
# Imports one of the mesh's textures, by its index and its kind. None for one that Unreal cannot.
MapLoader = Callable[[int, str], Any]

# A character's custom data, in order. A mesh that is not instanced takes them from parameters.
STATE = {
    "LeavingClip": 0.0, "LeavingSeconds": 0.0, "LeavingSpeed": 1.0, "Fade": 1.0,
    "Clip": 0.0, "Seconds": 0.0, "Speed": 1.0, "FadeRate": 0.0,
}

WORLD_NORMAL = """
float3x3 rest = Parameters.TangentToWorld;
float3 across = cross(Normal, Tangent) * (dot(cross(rest[2], rest[0]), rest[1]) < 0 ? -1 : 1);
return Side * normalize(Scale * (Bump.x * Tangent + Bump.y * across) + Bump.z * Normal);
"""


def edit(made: Any, **properties: Any) -> Any:
    for key, value in properties.items():
        made.set_editor_property(key, value)
    return made


class Graph:
    def __init__(self, material: Any) -> None:
        self.material = material

    def node(self, kind: str, pins: Optional[dict[str, Pin]] = None, **properties: Any) -> Pin:
        library = unreal.MaterialEditingLibrary
        made = library.create_material_expression(
            self.material, getattr(unreal, f"MaterialExpression{kind}"))
        edit(made, **properties)
        for name, (source, output) in (pins or {}).items():
            if not library.connect_material_expressions(source, output, made, name):
                raise RuntimeError(f"sinew: could not connect the input '{name}' of a {kind}")
        return made, ""

    def custom(self, code: str, size: int, pins: dict[str, Pin], *vectors: str) -> Pin:
        """A Custom node that returns `size` floats, and has `vectors` as further outputs."""
        kinds = unreal.CustomMaterialOutputType
        return self.node(
            "Custom", pins, code=code, output_type=getattr(kinds, f"CMOT_FLOAT{size}"),
            inputs=[edit(unreal.CustomInput(), input_name=name) for name in pins],
            additional_outputs=[edit(unreal.CustomOutput(), output_name=name,
                                     output_type=kinds.CMOT_FLOAT3) for name in vectors])

    def scalar(self, name: str, value: float) -> Pin:
        return self.node("ScalarParameter", parameter_name=name, default_value=value)

    def vector(self, name: str, values: list[float]) -> Pin:
        color = unreal.LinearColor(*values[:3], 1)
        return self.node("VectorParameter", parameter_name=name, default_value=color)

    def times(self, a: Pin, b: Pin) -> Pin:
        return self.node("Multiply", {"A": a, "B": b})

    def transform(self, vector: Pin, source: str, to: str) -> Pin:
        sources = unreal.MaterialVectorCoordTransformSource
        return self.node(
            "Transform", {"": vector},
            transform_source_type=getattr(sources, f"TRANSFORMSOURCE_{source}"),
            transform_type=getattr(unreal.MaterialVectorCoordTransform, f"TRANSFORM_{to}"))

    def output(self, name: str, pin: Pin) -> None:
        target = getattr(unreal.MaterialProperty, f"MP_{name}")
        if not unreal.MaterialEditingLibrary.connect_material_property(*pin, target):
            raise RuntimeError(f"sinew: could not connect the material's {name}")


def add_playback(graph: Graph, code: str, textures: dict[str, Any]) -> tuple[Pin, Pin]:
    """Moves the vertices, and returns the normal and the tangent, in world space."""
    state = [graph.node("PerInstanceCustomData", {"DefaultValue": graph.scalar(name, value)},
                        data_index=i) for i, (name, value) in enumerate(STATE.items())]
    own_clock = graph.node("PreviousFrameSwitch", {
        "Current Frame": graph.scalar("Clock", 0),
        "Previous Frame": graph.scalar("PreviousClock", 0),
    })
    game_clock = graph.times(graph.node("Time"), graph.scalar("GameTimeRate", 1))
    linear = unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR
    played, _ = graph.custom(code, 3, {
        **{name: graph.node("TextureObject", texture=texture, sampler_type=linear)
           for name, texture in textures.items()},
        "Address": graph.node("TextureCoordinate", coordinate_index=1),
        "Leaving": graph.custom("return float4(X, Y, Z, W);", 4, dict(zip("XYZW", state[:4]))),
        "Playing": graph.custom("return float4(X, Y, Z, W);", 4, dict(zip("XYZW", state[4:]))),
        "Clock": graph.node("Add", {"A": game_clock, "B": own_clock}),
        "Position": graph.node("PreSkinnedPosition"),
        "Normal": graph.node("PreSkinnedNormal"),
        "Tangent": graph.transform(graph.node("VertexTangentWS"), "WORLD", "INSTANCE"),
    }, "OutNormal", "OutTangent")
    offset, normal, tangent = (graph.transform((played, name), "INSTANCE", "WORLD")
                               for name in ("", "OutNormal", "OutTangent"))
    graph.output("WORLD_POSITION_OFFSET", offset)
    return (graph.node("Normalize", {"": graph.node("VertexInterpolator", {"": normal})}),
            graph.node("Normalize", {"": graph.node("VertexInterpolator", {"": tangent})}))


def add_map(graph: Graph, use: Any, kind: str, load: MapLoader) -> Any:
    """The expression that samples glTF's use of a texture, or None."""
    texture = use and load(use["index"], kind)
    if not texture:
        return None
    place = use.get("extensions", {}).get("KHR_texture_transform", {})
    (u, v), (width, height) = place.get("offset", (0, 0)), place.get("scale", (1, 1))
    cos, sin = math.cos(place.get("rotation", 0)), math.sin(place.get("rotation", 0))
    uv = graph.custom(
        f"return float2(dot(UV, float2({cos * width:f}, {sin * height:f})) + {u:f}, "
        f"dot(UV, float2({-sin * width:f}, {cos * height:f})) + {v:f});",
        2, {"UV": graph.node("TextureCoordinate")})
    sampler = getattr(unreal.MaterialSamplerType, f"SAMPLERTYPE_{kind}")
    return graph.node("TextureSample", {"UVs": uv}, texture=texture, sampler_type=sampler)[0]


def add_look(graph: Graph, source: Json, load: MapLoader, normal: Pin, tangent: Pin) -> None:
    def mapped(factor: Pin, sample: Any, channels: str) -> Pin:
        return graph.times(factor, (sample, channels)) if sample else factor

    pbr, extensions = source.get("pbrMetallicRoughness", {}), source.get("extensions", {})
    factor = pbr.get("baseColorFactor", [1, 1, 1, 1])
    base = add_map(graph, pbr.get("baseColorTexture"), "COLOR", load)
    painted = graph.node("VertexColor")
    color = graph.times(mapped(graph.vector("BaseColor", factor), base, "RGB"), painted)
    alpha = graph.times(mapped(graph.scalar("Alpha", factor[3]), base, "A"), (painted[0], "A"))
    if source.get("alphaMode") == "MASK":
        edit(graph.material, blend_mode=unreal.BlendMode.BLEND_MASKED,
             opacity_mask_clip_value=source.get("alphaCutoff", 0.5))
        graph.output("OPACITY_MASK", alpha)
    elif source.get("alphaMode") == "BLEND":
        edit(graph.material, blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT)
        graph.output("OPACITY", alpha)
    if "KHR_materials_unlit" in extensions:
        edit(graph.material, shading_model=unreal.MaterialShadingModel.MSM_UNLIT)
        graph.output("EMISSIVE_COLOR", color)
        return

    finish = add_map(graph, pbr.get("metallicRoughnessTexture"), "MASKS", load)
    strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
    glow = graph.vector("Emissive", [strength * x for x in source.get("emissiveFactor", [0] * 3)])
    graph.output("BASE_COLOR", color)
    for name, channel in ("metallic", "B"), ("roughness", "G"):
        value = graph.scalar(name.title(), pbr.get(f"{name}Factor", 1))
        graph.output(name.upper(), mapped(value, finish, channel))
    graph.output("EMISSIVE_COLOR",
                 mapped(glow, add_map(graph, source.get("emissiveTexture"), "COLOR", load), "RGB"))
    if occlusion := add_map(graph, source.get("occlusionTexture"), "MASKS", load):
        graph.output("AMBIENT_OCCLUSION", graph.custom("return lerp(1, Map, Strength);", 1, {
            "Map": (occlusion, "R"),
            "Strength": graph.scalar("Occlusion", source["occlusionTexture"].get("strength", 1)),
        }))
    bump = add_map(graph, source.get("normalTexture"), "NORMAL", load)
    graph.output("NORMAL", graph.custom(WORLD_NORMAL, 3, {
        "Normal": normal,
        "Tangent": tangent,
        "Bump": (bump, "RGB") if bump else graph.vector("Bump", [0, 0, 1]),
        "Scale": graph.scalar("NormalScale", source.get("normalTexture", {}).get("scale", 1)),
        "Side": graph.node("TwoSidedSign"),
    }))


def build(material: Any, source: Json, code: str, textures: dict[str, Any],
          load: MapLoader) -> None:
    """`code` is SinewCustomNode.hlsl, and `textures` are its inputs by name."""
    unreal.MaterialEditingLibrary.delete_all_material_expressions(material)
    edit(material, used_with_instanced_static_meshes=True, tangent_space_normal=False,
         two_sided=source.get("doubleSided", False))
    graph = Graph(material)
    add_look(graph, source, load, *add_playback(graph, code, textures))
    unreal.MaterialEditingLibrary.layout_material_expressions(material)
    unreal.MaterialEditingLibrary.recompile_material(material)
