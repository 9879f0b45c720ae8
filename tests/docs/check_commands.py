"""check_commands.py SINEW quick|all: runs each `sinew` command of the manual and of --help.

A page's commands run in order, in a folder of their own."""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import not_run
import stand_ins
from manual import Page, Piece, read_commands, read_pages
from tally import Tally, run

SINEW = ("sinew", "build/sinew")


def is_slow(words: list[str]) -> bool:
    return words[0] in ("render", "bench")


def smaller(words: list[str]) -> list[str]:
    """Flags that shorten a render, as a software driver takes seconds for a frame of a crowd."""
    if words[0] != "render":
        return []
    return ["--size", "160x90"] + ([] if words[-1].endswith(".png") else ["--fps", "1"])


def examples(page: Page, subcommands: list[str], tally: Tally) -> Iterator[Piece]:
    """The page's `sinew` commands. Each other indented line is skipped aloud, or fails."""
    mention = re.compile(rf"(?<![.\w])sinew ({'|'.join(subcommands)})\b")
    for line in page.indented_lines():
        program = line.text.split()[0]
        if program in SINEW:
            yield line
        elif mention.search(line.text):
            tally.fail(line, f"put the sinew command on a line of its own: {line.text}")
        elif program in not_run.PROGRAMS:
            tally.skip(line, line.text, not_run.PROGRAMS[program])
        elif page.name not in not_run.NOTATION and not page.is_generated:
            tally.fail(line, f"not_run.py does not know {program}")
    # In prose, a command is an example if it names a file. Others only mention a flag.
    for span in page.spans():
        if span.text.split()[0] in SINEW and re.search(r" \S+\.[a-z]\w+( |$)", span.text):
            yield span


def run_examples(sinew: str, pieces: list[Piece], page: Page | None, quick: bool,
                 tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "build").mkdir()
        for piece in pieces:
            words = [stand_ins.INSTALLED.get(word, word)
                     for word in shlex.split(piece.text, comments=True)[1:]]
            if words[0] in not_run.SUBCOMMANDS:
                tally.skip(piece, piece.text, not_run.SUBCOMMANDS[words[0]])
                continue
            if quick and is_slow(words):
                tally.skip(piece, piece.text, "slow; docs/slow-commands runs it")
                continue
            output = words[words.index("-o") + 1] if "-o" in words else None
            for word, before in zip(words[1:], words):
                if before != "-o":
                    stand_ins.provide(sinew, word, folder, page)
            fault = run([sinew, *words, *smaller(words)], folder)
            if lacking := re.search(r"lib\w+-dev", fault):
                tally.skip(piece, piece.text, f"this build lacks {lacking[0]}")
                continue
            if not fault and output and not (folder / output).exists():
                fault = f"it wrote no {output}"
            added = f" [{' '.join(smaller(words))}]" if smaller(words) else ""
            tally.check("commands", piece, fault, piece.text + added)


def main(sinew: str, which: str) -> None:
    tally, quick = Tally("commands"), which == "quick"
    commands = read_commands(sinew)
    for page in read_pages():
        pieces = sorted(examples(page, list(commands), tally), key=lambda piece: piece.line)
        run_examples(sinew, pieces, page, quick, tally)
    for command in commands.values():
        example = Piece(f"sinew {command.name} --help", 1, command.example)
        run_examples(sinew, [example], None, quick, tally)
    tally.finish()


main(*sys.argv[1:])
