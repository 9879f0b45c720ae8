"""check_code.py SINEW CC RUNTIME ASSETS: compiles each block of C, and runs what has a main.

A block without one is a fragment. The fragments of docs/PAGE.md are block_1.h, block_2.h and so on,
and the files surrounds/PAGE.c and surrounds/PAGE.*.c must include them all."""

import re
import sys
import tempfile
from pathlib import Path

import not_run
import stand_ins
from manual import ROOT, Page, Piece, read_pages
from tally import Tally, run

SURROUNDS = Path(__file__).resolve().parent / "surrounds"
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wvla",
         "-Wno-sign-conversion", "-Wno-missing-field-initializers", "-Werror",
         f"-I{ROOT}/include", "-I."]
MAIN = "int main("

sinew, compiler, runtime, assets = sys.argv[1:]


def write_block(block: Piece, path: Path) -> None:
    path.write_text(f'#line {block.line} "{block.page}"\n{block.text}', encoding="utf-8")


def build_and_run(source: Path, folder: Path, page: Page) -> tuple[str, str]:
    """Returns what was done, and what went wrong."""
    text = source.read_text(encoding="utf-8")
    if MAIN not in text:
        return "compiled", run([compiler, *FLAGS, "-c", str(source)], folder)
    libraries = [assets, runtime] if "<sinew/assets.h>" in text else [runtime]
    for name in re.findall(r'"([\w/]+\.\w+)"', text):
        stand_ins.provide(sinew, name, folder, page)
    fault = run([compiler, *FLAGS, str(source), *libraries, "-lm",
                 f"-Wl,-rpath,{Path(runtime).parent}", "-o", "program"], folder)
    return "compiled and run", fault or run(["./program"], folder)


def check_page(page: Page, folder: Path, tally: Tally) -> None:
    fragments: dict[str, Piece] = {}
    for block in page.fenced("c"):
        if MAIN in block.text:
            write_block(block, folder / "whole.c")
            done, fault = build_and_run(folder / "whole.c", folder, page)
            tally.check("programs", block, fault, done)
        else:
            name = f"block_{len(fragments) + 1}.h"
            fragments[name] = block
            write_block(block, folder / name)

    stem = page.name.removeprefix("docs/").removesuffix(".md")
    unused = dict(fragments)
    for source in sorted([*SURROUNDS.glob(f"{stem}.c"), *SURROUNDS.glob(f"{stem}.*.c")]):
        done, fault = build_and_run(source, folder, page)
        for name in re.findall(r'#include "(block_\d+\.h)"', source.read_text(encoding="utf-8")):
            unused.pop(name, None)
            block = fragments.get(name, Piece(page.name, 1, ""))
            tally.check("fragments", block, fault, f"{done} in {source.name}")
            if fault:
                fault = "see above"
    for name, block in unused.items():
        tally.fail(block, f"no surround of {stem} includes {name}")


def main() -> None:
    tally = Tally("programs", "fragments")
    for page in read_pages():
        if page.is_generated:
            if page.blocks:
                tally.skip(page.blocks[0], f"{len(page.blocks)} blocks", not_run.GENERATED)
            continue
        for block in page.blocks:
            if block.language in not_run.LANGUAGES:
                tally.skip(block, block.language, not_run.LANGUAGES[block.language])
            elif block.language not in ("", "c", "json"):
                tally.fail(block, f"not_run.py does not know {block.language}")
        with tempfile.TemporaryDirectory() as folder:
            check_page(page, Path(folder), tally)
    tally.finish()


main()
