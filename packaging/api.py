"""Checks or renews what is committed about the API: the list of promises, and the reference."""

import argparse
import sys
from pathlib import Path

from api_json import json_facts
from api_list import command_facts, header_facts, library_facts, may_lie_in_padding
from api_pages import pages
from c_source import ROOT
from command_help import read_program
from headers import read_headers

LIST = ROOT / "packaging" / "api.txt"
REFERENCE = ROOT / "docs" / "api"


def facts(command: str, libraries: list[Path], sample: Path | None) -> list[str]:
    return [*(fact for header in read_headers() for fact in header_facts(header)),
            *(fact for library in libraries for fact in library_facts(library)),
            *command_facts(read_program(command)),
            *(json_facts(command, sample) if sample else [])]


def compare(present: list[str], unbuilt: list[str]) -> tuple[set[str], set[str]]:
    """Prints and returns the breaks and the additions."""
    promised = set(LIST.read_text(encoding="utf-8").splitlines())
    for start in unbuilt:
        print(f"Skipped the symbols that start with {start}, which this build does not export.")
        promised = {fact for fact in promised if f": symbol {start}" not in fact}
    added = set(present) - promised
    unsound = {fact for fact in added if may_lie_in_padding(fact, promised)}
    broken, added = promised.difference(present) | unsound, added - unsound
    for fact in sorted(broken):
        print(f"BREAK  {fact}")
    for fact in sorted(added):
        print(f"added  {fact}")
    if unsound:
        print("The first field that a struct gains must be of 64 bits, to lie past its padding.")
    elif broken:
        print("Each BREAK was removed or changed. Only a new major version may start a new list.")
    return broken, added


def check_list(present: list[str], unbuilt: list[str]) -> bool:
    broken, added = compare(present, unbuilt)
    if added and not broken:
        print("These are only additions. `make reference` makes them promises.")
    return not broken and not added


def check_reference() -> bool:
    wanted = pages(read_headers())
    present = {path.name: path.read_text(encoding="utf-8") for path in REFERENCE.glob("*.md")}
    stale = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    for name in stale:
        print(f"docs/api/{name} is stale. `make reference` renews it.")
    return not stale


def renew(present: list[str]) -> None:
    wanted = pages(read_headers())
    LIST.write_text("\n".join(present) + "\n", encoding="utf-8")
    REFERENCE.mkdir(exist_ok=True)
    for path in REFERENCE.glob("*.md"):
        path.unlink()
    for name, text in wanted.items():
        (REFERENCE / name).write_text(text, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check-list", "check-reference", "renew"])
    parser.add_argument("--command", help="the built sinew")
    parser.add_argument("--library", type=Path, action="append", default=[],
                        help="a shared library, by its soname")
    parser.add_argument("--sample", type=Path, help="the demo character, to run --json on")
    parser.add_argument("--unbuilt", action="append", default=[],
                        help="the start of symbols that this build lacks")
    arguments = parser.parse_args()
    if arguments.action == "check-reference":
        return 0 if check_reference() else 1
    if not arguments.command:
        parser.error("the list needs --command")
    present = facts(arguments.command, arguments.library, arguments.sample)
    if arguments.action == "check-list":
        return 0 if check_list(present, arguments.unbuilt) else 1
    if arguments.unbuilt:
        parser.error("renewing needs shared ELF libraries, built with OpenGL and Vulkan")
    if LIST.exists() and compare(present, [])[0]:
        return 1
    renew(present)
    return 0


if __name__ == "__main__":
    sys.exit(main())
