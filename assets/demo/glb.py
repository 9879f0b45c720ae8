"""A minimal writer of binary glTF 2.0."""

import json
import struct
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Json = dict[str, object]

VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
_COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "float32": 5126}
_ELEMENT_TYPES = {(): "SCALAR", (2,): "VEC2", (3,): "VEC3", (4,): "VEC4", (4, 4): "MAT4"}


class Document:
    def __init__(self) -> None:
        self._collections: dict[str, list[Mapping[str, object]]] = {}
        self._binary = bytearray()

    def add(self, collection: str, item: Mapping[str, object]) -> int:
        """Append to a top-level array, such as "nodes", and return the item's index."""
        items = self._collections.setdefault(collection, [])
        items.append(item)
        return len(items) - 1

    def add_view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data)}
        self._binary += _aligned(data, b"\0")
        return self.add("bufferViews", view if target is None else view | {"target": target})

    def add_accessor(self, values: NDArray[np.generic], target: int | None = None,
                     bounded: bool = False) -> int:
        """Store a row for each element. glTF wants positions and key times `bounded`."""
        if values.dtype.kind == "f":
            values = values.astype(np.float32)
        data = values.astype(values.dtype.newbyteorder("<")).tobytes()
        accessor: Json = {"bufferView": self.add_view(data, target), "count": len(values),
                          "componentType": _COMPONENT_TYPES[values.dtype.name],
                          "type": _ELEMENT_TYPES[values.shape[1:]]}
        if bounded:
            rows = values.reshape(len(values), -1)
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self.add("accessors", accessor)

    def encode(self, generator: str) -> bytes:
        """The whole file, with the first scene as its default."""
        root = {"asset": {"version": "2.0", "generator": generator}, "scene": 0,
                **self._collections, "buffers": [{"byteLength": len(self._binary)}]}
        text = json.dumps(root, separators=(",", ":"), allow_nan=False).encode()
        chunks = _chunk(b"JSON", _aligned(text, b" ")) + _chunk(b"BIN\0", bytes(self._binary))
        header = struct.Struct("<4sII")
        return header.pack(b"glTF", 2, header.size + len(chunks)) + chunks


def _aligned(data: bytes, padding: bytes) -> bytes:
    return data + padding * (-len(data) % 4)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<I4s", len(data), kind) + data
