"""The pages of the manual, taken apart into prose, code spans and blocks."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "packaging"))

from command_help import Command, read_program  # noqa: E402

SPAN = re.compile(r"`([^`]+)`")


@dataclass
class Piece:
    page: str
    line: int
    text: str
    language: str = ""  # of a fenced block; an indented one has none

    @property
    def place(self) -> str:
        return f"{self.page}:{self.line}"


@dataclass
class Page:
    name: str  # from the root
    text: str
    prose: str  # the text, with each line of a block left empty
    blocks: list[Piece]

    @property
    def is_generated(self) -> bool:
        return self.name.startswith("docs/api/")

    def find(self, pattern: str | re.Pattern[str], text: str) -> Iterator[Piece]:
        """The pattern's first group, wherever it matches in a text that has the page's lines."""
        for match in re.finditer(pattern, text):
            yield Piece(self.name, text.count("\n", 0, match.start()) + 1, match[1])

    def spans(self) -> Iterator[Piece]:
        for span in self.find(SPAN, self.prose):
            yield Piece(span.page, span.line, " ".join(span.text.replace("\\|", "|").split()))

    def without_spans(self) -> str:
        return SPAN.sub(lambda span: "\n" * span[0].count("\n"), self.prose)

    def fenced(self, language: str) -> list[Piece]:
        return [block for block in self.blocks if block.language == language]

    def indented_lines(self) -> Iterator[Piece]:
        """Each line of the indented blocks, joined to any that continue it."""
        for block in self.fenced(""):
            for match in re.finditer(r"(?:.*[\\|]\n)*.+", block.text):
                line = block.line + block.text.count("\n", 0, match.start())
                yield Piece(self.name, line, " ".join(match[0].replace("\\\n", " ").split()))


def read_page(path: Path) -> Page:
    name, text = path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")
    blocks = []

    def take(match: re.Match[str]) -> str:
        line = text.count("\n", 0, match.start()) + 1
        if match["indented"]:
            blocks.append(Piece(name, line, match["indented"]))
        else:
            blocks.append(Piece(name, line + 1, match["fenced"], match["language"]))
        return "\n" * match[0].count("\n")

    fenced = r"^ *```(?P<language>\w*)\n(?P<fenced>(?:.*\n)*?) *```$"
    indented = r"(?<=\n\n)(?P<indented>(?: {4}.*\n)+)"
    return Page(name, text, re.sub(f"{fenced}|{indented}", take, text, flags=re.MULTILINE), blocks)


def read_pages() -> list[Page]:
    paths = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
    return [read_page(path) for path in paths]


def read_commands(sinew: str) -> dict[str, Command]:
    return {command.name: command for command in read_program(sinew).commands}
