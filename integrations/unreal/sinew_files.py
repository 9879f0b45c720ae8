"""Turns a bake's files into ones that Unreal's importers take without a choice to make."""

import json
import struct
from array import array
from pathlib import Path
from typing import Any

LARGEST_SIDE = 16384
LEAST_KEY_GAP = 2e-4  # Unreal takes two keys that are closer than 1e-4 seconds for one
IMAGE_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg"}
MOVE = ["X", "Y", "Z"]
SOCKET_CURVES = [*MOVE, "", "QX", "QY", "QZ", "QW", "ScaleX", "ScaleY", "ScaleZ", ""]

Json = dict[str, Any]


def exr(width: int, rows: list[bytes], half: bool) -> bytes:
    """An uncompressed OpenEXR file of RGBA rows, the top one first."""

    def attribute(name: str, kind: str, value: bytes) -> bytes:
        return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    channel = struct.pack("<iB3xii", 1 if half else 2, 0, 1, 1)
    channels = b"".join(name + b"\0" + channel for name in (b"A", b"B", b"G", b"R")) + b"\0"
    window = struct.pack("<4i", 0, 0, width - 1, len(rows) - 1)
    header = b"".join([
        struct.pack("<2i", 20000630, 2),
        attribute("channels", "chlist", channels),
        attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window),
        attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
        b"\0",
    ])
    first, size = len(header) + 8 * len(rows), len(rows[0])
    parts = [header, *(struct.pack("<Q", first + y * (8 + size)) for y in range(len(rows)))]
    for y, row in enumerate(rows):
        numbers = array("H" if half else "I", row)
        parts += [struct.pack("<2i", y, size), *(numbers[i::4].tobytes() for i in (3, 2, 1, 0))]
    return b"".join(parts)


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        if data[:4] != b"glTF":
            raise ValueError(f"{path} is not a GLB file")
        (size,) = struct.unpack_from("<I", data, 12)
        self.json: Json = json.loads(data[20:20 + size])
        self.binary = data[28 + size:]
        self.primitives: list[Json] = [p for m in self.json["meshes"] for p in m["primitives"]]

    def materials(self) -> list[Json]:
        """One for each primitive."""
        return [self.json["materials"][p["material"]] if "material" in p else {}
                for p in self.primitives]

    def image(self, texture: int) -> tuple[str, bytes]:
        """A suffix and a file. The suffix is empty if it is not PNG or JPEG."""
        source = self.json["textures"][texture].get("source")
        if source is None:
            return "", b""
        image = self.json["images"][source]
        view = self.json["bufferViews"][image["bufferView"]]
        start = view.get("byteOffset", 0)
        suffix = IMAGE_SUFFIXES.get(image["mimeType"], "")
        return suffix, self.binary[start:start + view["byteLength"]]

    def bare(self, name: str) -> bytes:
        """As one mesh with no images, whose slots are Slot0, Slot1 and so on."""
        primitives = [{**primitive, "material": i} for i, primitive in enumerate(self.primitives)]
        text = json.dumps({
            **{key: self.json[key] for key in ("asset", "accessors", "bufferViews", "buffers")},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": name, "mesh": 0}],
            "meshes": [{"name": name, "primitives": primitives}],
            "materials": [{"name": f"Slot{i}"} for i in range(len(primitives))],
        }).encode()
        text += b" " * (-len(text) % 4)
        size = 28 + len(text) + len(self.binary)
        return (struct.pack("<4sIII4s", b"glTF", 2, size, len(text), b"JSON") + text
                + struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary)


class Bake:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest: Json = json.loads((folder / "bake.json").read_bytes())
        kind = [self.manifest.get(key) for key in ("format", "version", "target")]
        if kind != ["sinew-bake", 1, "unreal"]:
            raise ValueError(f"{folder} is not version 1 of a bake made with --target unreal")
        self.half = self.manifest["textures"]["texel"] == "half"
        table = self.manifest["table"]
        self.table_rows = self.rows(table["file"], table, 16)
        self.table = array("f", b"".join(self.table_rows))

    def rows(self, file: str, shape: Json, texel_bytes: int) -> list[bytes]:
        data = (self.folder / file).read_bytes()
        size = shape["width"] * texel_bytes
        if len(data) != size * shape["height"]:
            raise ValueError(f"{self.folder / file} is not the size that bake.json gives")
        return [data[start:start + size] for start in range(0, len(data), size)]

    def table_exr(self) -> bytes:
        return exr(self.manifest["table"]["width"], self.table_rows, half=False)

    def tiles_exr(self, files: list[str]) -> bytes:
        """A texture's pages as tiles of one image, from left to right and then down."""
        shape = self.manifest["textures"]
        width, height = shape["width"], shape["frames_per_page"] * shape["rows_per_frame"]
        across = -(-len(files) // max(LARGEST_SIDE // height, 1))
        if max(across * width, height) > LARGEST_SIDE:
            raise ValueError(f"{self.folder}: its {len(files)} pages do not fit one texture of "
                             f"{LARGEST_SIDE} texels a side; use --mode bone, or fewer clips")
        pages = [self.rows(file, shape, 8 if self.half else 16)[:height] for file in files]
        pages += [[bytes(len(pages[0][0]))] * len(pages[0])] * (-len(pages) % across)
        rows = [b"".join(pieces) for first in range(0, len(pages), across)
                for pieces in zip(*pages[first:first + across])]
        return exr(across * width, rows, self.half)

    def bounds(self) -> tuple[list[float], list[float]]:
        """Of every frame of every clip. Fading local transforms can swing a limb outside them."""
        boxes = [clip["bounds"] for clip in self.manifest["clips"]]
        margin = 100 * self.manifest["size"] / 2 if self.manifest["joints"] else 0
        return ([min(box["min"][i] for box in boxes) - margin for i in range(3)],
                [max(box["max"][i] for box in boxes) + margin for i in range(3)])

    def curves_csv(self, clip: Json) -> str:
        """A curve table of the clip's root motion and sockets, with a column for each frame."""
        first_record, record_size, _, sockets = map(int, self.table[8:12])
        frames = range(clip["first_frame"], clip["first_frame"] + clip["frames"])
        records = [4 * (first_record + frame * record_size) for frame in frames]
        times: list[float] = []
        for record in records:
            times.append(max(self.table[record], times[-1] + LEAST_KEY_GAP if times else 0))
        names = [f"Root{part}" for part in (*MOVE, "Turn")]
        names += [part and f"Socket{i}{part}" for i in range(sockets) for part in SOCKET_CURVES]
        lines = [["Name", *(f"{time:.6f}" for time in times)]]
        lines += [[name, *(f"{self.table[record + 4 + i]:.7f}" for record in records)]
                  for i, name in enumerate(names) if name]
        return "".join(",".join(line) + "\n" for line in lines)
