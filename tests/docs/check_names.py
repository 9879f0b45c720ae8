"""check_names.py SINEW: each sinew_ name, flag and make target that the manual mentions exists."""

import re
import sys
from collections.abc import Iterator

import not_run
from manual import ROOT, Page, Piece, read_commands, read_pages
from tally import Tally

NAME = r"(?<!\w)(?:-D)?((?:sinew|SINEW)_(?:[A-Za-z]\w*)?)(?!\w)"
FLAG = r"(?<![\w-])--[a-z][a-z0-9-]*"
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
OTHER_PROGRAMS = {*not_run.PROGRAMS, "ctest"}


def read_sources(*patterns: str) -> Iterator[str]:
    """Each file's name and text. A comment does not make a name exist."""
    for pattern in patterns:
        for path in ROOT.glob(pattern):
            if path.is_file():
                text = path.read_text(encoding="utf-8", errors="replace")
                yield f"{path.name}\n{COMMENT.sub('', text) if path.suffix == '.h' else text}"


def names_in(*patterns: str) -> set[str]:
    return {name for text in read_sources(*patterns) for name in re.findall(NAME, text)}


def names_for_users() -> set[str]:
    """Those of the headers, shaders and engines, the build's switches, and the environment's."""
    names = names_in("include/**/*", "shaders/**/*", "integrations/**/*", "CMakeLists.txt",
                     "cmake/**/*")
    for text in read_sources("*/CMakeLists.txt", "*/*/CMakeLists.txt", "cmake/*"):
        names |= {f"SINEW_WITH_{name}" for name in re.findall(r"OPTIONAL (\w+)", text)}
        names |= set(re.findall(r"option\((SINEW_\w+)", text))
    for text in read_sources("tools/**/*.c", "fuzz/*.c", "src/bake/targets/*.c"):
        names |= set(re.findall(r'"((?:sinew|SINEW)_\w+)[".]', text))
    return names


def check_names(page: Page, known: set[str], tally: Tally) -> None:
    without_anchors = re.sub(r"\]\([^)\n]*\)", "]", page.text)
    for name in page.find(NAME, without_anchors):
        is_prefix = name.text.endswith("_")
        found = any(k.startswith(name.text) for k in known) if is_prefix else name.text in known
        tally.check("names", name, "" if found else f"there is no {name.text}")


def check_flags(piece: Piece, flags: dict[str, set[str]], tally: Tally) -> None:
    """Against the subcommand that the piece starts with, or else against them all."""
    words = re.sub(r"^(build/)?sinew ", "", piece.text).split()
    if not words or words[0] in OTHER_PROGRAMS:
        return
    owner = words[0] if words[0] in flags else ""
    for flag in re.findall(FLAG, piece.text):
        fault = f"{owner or 'sinew'} has no {flag}"
        tally.check("flags", piece, "" if flag in flags[owner] else fault)


def main(sinew: str) -> None:
    tally = Tally("names", "flags", "make targets")
    for_users = names_for_users()
    for_contributors = for_users | names_in("src/**/*.h")
    flags = {name: {"--help", *(flag.name for flag in command.flags)}
             for name, command in read_commands(sinew).items()}
    flags[""] = {"--version"}.union(*flags.values())
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)

    for page in read_pages():
        check_names(page, for_contributors if page.name == "CONTRIBUTING.md" else for_users, tally)
        code = [*page.spans(), *page.indented_lines()]
        for piece in [*code, *page.find(f"({FLAG})", page.without_spans())]:
            check_flags(piece, flags, tally)
            if made := re.match(r"make ([a-z][\w-]*)", piece.text):
                fault = f"there is no make {made[1]}"
                tally.check("make targets", piece, "" if made[1] in targets else fault)
    tally.finish()


main(*sys.argv[1:])
