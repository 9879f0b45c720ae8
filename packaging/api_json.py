"""The fields that the command prints with --json, as facts for the list."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array",
         dict: "object"}


def fields_of(value: object, path: str) -> Iterator[str]:
    if path and value is not None:
        yield f"{path}: {TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from fields_of(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from fields_of(item, f"{path}[]")


def json_facts(program: str, sample: Path) -> Iterator[str]:
    """Those that the sample character brings out."""
    file = str(sample)
    runs = [["bake", file, "--clip", "walk", "--rate", "4", "--socket", "Head", "-o", "baked"],
            ["bench", file, "--crowd", "1"],
            ["diff", file, "baked"],
            ["info", file],
            ["info", "baked"],
            ["retarget", file, "--to", file, "--clip", "walk", "-o", "out.glb"]]
    facts = set[str]()
    with tempfile.TemporaryDirectory() as folder:
        for run in runs:
            text = subprocess.run([Path(program).resolve(), *run, "--json"], check=True, cwd=folder,
                                  capture_output=True).stdout
            facts |= {f"sinew {run[0]}: json {field}" for field in fields_of(json.loads(text), "")}
    yield from sorted(facts)
