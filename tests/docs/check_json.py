"""check_json.py SINEW LOAD_MAP: loads each block of JSON as the graph or the map that it is."""

import json
import sys
import tempfile
from pathlib import Path

from manual import Piece, read_pages
from stand_ins import DEMO
from tally import Tally, run


def check_block(sinew: str, load_map: str, block: Piece, folder: Path, tally: Tally) -> None:
    try:
        keys = set(json.loads(block.text))
    except ValueError as error:
        return tally.fail(block, str(error))
    (folder / "block.json").write_text(block.text, encoding="utf-8")
    if keys & {"root", "nodes", "parameters"}:
        fault = run([sinew, "pose", str(DEMO), "--graph", "block.json", "--time", "0.5",
                     "-o", "frame.obj"], folder)
        tally.check("graphs", block, fault, "played on the demo character")
    elif keys & {"motion", "character", "joints"}:
        tally.check("maps", block, run([load_map, "block.json"], folder), "loaded as a map")
    elif keys == {"groups"}:
        tally.skip(block, "groups", "it is a part of a glTF file, so it is only parsed")
    else:
        tally.fail(block, "it is neither a graph nor a map")


def main(sinew: str, load_map: str) -> None:
    tally = Tally("graphs", "maps")
    with tempfile.TemporaryDirectory() as folder:
        for page in read_pages():
            for block in page.fenced("json"):
                check_block(sinew, load_map, block, Path(folder), tally)
    tally.finish()


main(*sys.argv[1:])
