"""Counts what a test checked and skipped, and says which."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

from manual import Piece


def run(words: list[str], folder: Path) -> str:
    """Returns what went wrong, or nothing."""
    done = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    return f"status {done.returncode}: {done.stderr.strip()}" if done.returncode else ""


class Tally:
    def __init__(self, *kinds: str) -> None:
        """Finding none of one of the kinds is a failure: the pages were then misread."""
        self.checked = Counter(dict.fromkeys(kinds, 0))
        self.skipped = 0
        self.faults: list[str] = []

    def check(self, kind: str, piece: Piece, fault: str, say: str = "") -> None:
        self.checked[kind] += 1
        if fault:
            self.fail(piece, f"{say}: {fault}" if say else fault)
        elif say:
            print(f"ok       {piece.place}: {say}", flush=True)

    def fail(self, piece: Piece, fault: str) -> None:
        self.faults.append(f"{piece.place}: {fault}")

    def skip(self, piece: Piece, what: str, why: str) -> None:
        self.skipped += 1
        print(f"skipped  {piece.place}: {what} ({why})", flush=True)

    def finish(self) -> None:
        self.faults += [f"found no {kind}" for kind, count in self.checked.items() if not count]
        for fault in self.faults:
            print(f"FAILED   {fault}")
        counts = ", ".join(f"{count} {kind}" for kind, count in self.checked.items())
        print(f"Checked {counts}. Skipped {self.skipped}. {len(self.faults)} failed.")
        sys.exit(1 if self.faults else 0)
