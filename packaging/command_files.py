"""Writes the man page and the completions of a built command.

    command_files.py SINEW OUT_FOLDER
"""

import sys
from pathlib import Path

from command_help import read_program
from completions import bash, fish, zsh
from man_page import man_page


def main() -> None:
    command, out = sys.argv[1:]
    program = read_program(command)
    Path(out).mkdir(parents=True, exist_ok=True)
    writers = {"sinew.1": man_page, "sinew": bash, "_sinew": zsh, "sinew.fish": fish}
    for name, write in writers.items():
        Path(out, name).write_text(write(program), encoding="utf-8")


if __name__ == "__main__":
    main()
