"""sinew(1), in roff."""

import re

from command_help import Command, Flag, Program

ENDING = r""".SH EXIT STATUS
0 on success, 1 for bad input or a failed write, and 2 for bad usage.
.SH ENVIRONMENT
.TP
.B SINEW_BLENDER
The program that reads a .blend file, in place of
.BR blender .
.TP
.B SINEW_VALIDATE
If 1, Vulkan runs with its validation layer.
.SH FILES
These are under the folder that sinew is installed in, such as /usr.
.TP
.I share/sinew/demo.glb
A character to try the commands on.
.TP
.IR share/sinew/shaders ", " share/sinew/integrations
GLSL for your own renderer, and the templates for engines.
.TP
.I share/doc/sinew
The manual, the API reference and examples.
"""


def escaped(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return re.sub(r"^\.", r"\\&.", text, flags=re.MULTILINE)


def options(flags: list[Flag]) -> str:
    text = ""
    for flag in flags:
        value = escaped(flag.value).replace("|", r"|\:")
        term = rf"\fB{escaped(flag.name)}\fR" + (rf" \fI{value}\fR" if value else "")
        text += f".TP\n{term}\n{escaped(flag.help)}\n"
    return text


def section(command: Command, common: list[Flag]) -> str:
    return (f".SS sinew {command.name} {escaped(command.usage)}\n{escaped(command.description)}\n"
            + options([flag for flag in command.flags if flag not in common])
            + f".PP\nFor example:\n.RS\n.B {escaped(command.example)}\n.RE\n")


def man_page(program: Program) -> str:
    common = [flag for flag in program.commands[0].flags
              if all(flag in command.flags for command in program.commands)]
    return (f'.TH SINEW 1 "" "sinew {program.version}" "User Commands"\n.nh\n.ad l\n'
            ".SH NAME\nsinew \\- convert, bake and draw animated characters\n"
            ".SH SYNOPSIS\n.B sinew\n.I COMMAND FILE\n.RI [ options ]\n.br\n"
            ".B sinew\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n.B sinew \\-\\-version\n"
            f".SH DESCRIPTION\n{escaped(program.description)}\n"
            + "".join(f".TP\n.B {command.name}\n{escaped(command.summary)}\n"
                      for command in program.commands)
            + f".SH OPTIONS\nEvery command takes these.\n{options(common)}.SH COMMANDS\n"
            + "".join(section(command, common) for command in program.commands) + ENDING)
