"""The subcommands and their flags, read from the --help that their tables print."""

import re
import subprocess
from dataclasses import dataclass

HELP_COLUMN = 26  # as in tools/cli/flags.c


@dataclass
class Flag:
    name: str
    value: str  # "FILE", "lbs|dqs", or empty
    help: str

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if "|" in self.value else []

    @property
    def takes_folder(self) -> bool:
        return self.value == "DIR"

    @property
    def takes_file(self) -> bool:
        return self.value in ("FILE", "OUT", "IMAGE", "CHARACTER")


@dataclass
class Command:
    name: str
    summary: str
    usage: str  # what follows the name
    description: str
    flags: list[Flag]
    example: str


@dataclass
class Program:
    version: str
    description: str
    commands: list[Command]


def ask(program: str, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE,
                          encoding="utf-8").stdout


def parse_flags(text: str) -> list[Flag]:
    flags = []
    for entry in re.split(r"\n(?=  -)", text):
        head, _, explanation = entry.partition("\n")
        if not explanation:
            head, explanation = head[:HELP_COLUMN], head[HELP_COLUMN:]
        name, _, value = head.strip().partition(" ")
        flags.append(Flag(name, value, " ".join(explanation.split())))
    return flags


def read_command(program: str, name: str, summary: str) -> Command:
    shape = rf"Usage: sinew {name} (.*?)\n\n(.*)\n\nOptions:\n(.*)\n\nExample:\n  (.*)\n"
    match = re.fullmatch(shape, ask(program, name, "--help"), re.DOTALL)
    if not match:
        raise SystemExit(f"sinew {name} --help is not laid out as {__file__} expects")
    return Command(name, summary, match[1], match[2], parse_flags(match[3]), match[4])


def read_program(program: str) -> Program:
    text = ask(program, "--help")
    listed = re.findall(r"^  (\w+) +(.+)$", text, re.MULTILINE)
    return Program(ask(program, "--version").split()[1], text.splitlines()[0],
                   [read_command(program, name, summary) for name, summary in listed])
