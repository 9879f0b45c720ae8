"""Completion of the sinew command, for each shell."""

import re
import shlex

from command_help import Command, Flag, Program

BASH = """\
# Generated from sinew --help.
_sinew() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
    if [[ $word == = ]]; then # --flag=value arrives as three words
        word=
    elif [[ $before == = ]]; then
        before=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    COMPREPLY=()
    case ${{COMP_WORDS[1]}},$before,$word in
{cases}
    *) compopt -o default && return ;;
    esac
    while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$words" -- "$word")
}}
complete -F _sinew sinew
"""

ZSH = """\
#compdef sinew
# Generated from sinew --help.
local -a commands=(
{commands}
)
if ((CURRENT == 2)); then
    _describe command commands -- '(help --help --version)'
    return
fi
shift words
((CURRENT--))
case $words[1] in
help) _describe command commands ;;
{cases}
esac
"""


def bash_cases(command: Command) -> list[str]:
    cases = []
    for flag in command.flags:
        if flag.takes_folder or flag.takes_file:
            action = f"compopt -o {'dirnames' if flag.takes_folder else 'default'} && return"
        else:
            action = f"words='{' '.join(flag.choices)}'"
        if flag.value:
            cases.append(f"{command.name},{flag.name},*) {action}")
    names = " ".join(flag.name for flag in command.flags)
    return cases + [f"{command.name},*,-*) words='{names} --help'"]


def bash(program: Program) -> str:
    names = " ".join(command.name for command in program.commands)
    cases = [f"*,\"${{COMP_WORDS[0]}}\",*) words='{names} help --help --version'",
             f"help,help,*) words='{names}'"]
    cases += [case for command in program.commands for case in bash_cases(command)]
    return BASH.format(cases="\n".join(f"    {case} ;;" for case in cases))


def zsh_option(flag: Flag) -> str:
    explanation = re.sub(r"[][:\\]", r"\\\g<0>", flag.help)
    if not flag.value:
        return f"{flag.name}[{explanation}]"
    action = (f"({' '.join(flag.choices)})" if flag.choices else
              "_files -/" if flag.takes_folder else "_files" if flag.takes_file else " ")
    label = flag.value.replace(":", r"\:")
    equals = "=" if flag.name.startswith("--") else ""
    return f"*{flag.name}{equals}[{explanation}]:{label}:{action}"


def zsh(program: Program) -> str:
    commands, cases = [], []
    for command in program.commands:
        commands.append("    " + shlex.quote(f"{command.name}:{command.summary}"))
        options = [*map(zsh_option, command.flags), "--help[explain the command]", "*:file:_files"]
        arguments = " \\\n        ".join(map(shlex.quote, options))
        cases.append(f"{command.name})\n    _arguments -S {arguments} ;;")
    return ZSH.format(commands="\n".join(commands), cases="\n".join(cases))


def fish_option(flag: Flag) -> list[str]:
    words = ["-l" if flag.name.startswith("--") else "-s", flag.name.lstrip("-"), "-d", flag.help]
    if flag.takes_folder:
        return words + ["-x", "-a", "(__fish_complete_directories)"]
    if flag.takes_file:
        return words + ["-r"]
    return words + ["-x", "-a", " ".join(flag.choices)] if flag.value else words


def fish(program: Program) -> str:
    first = "__fish_use_subcommand"
    rules = [["-l", "help", "-d", "explain the command"],
             ["-n", first, "-l", "version", "-d", "print the version"]]
    for command in program.commands:
        rules.append(["-n", f"{first}; or __fish_seen_subcommand_from help", "-f",
                      "-a", command.name, "-d", command.summary])
        rules += [["-n", f"__fish_seen_subcommand_from {command.name}", *fish_option(flag)]
                  for flag in command.flags]
    return "# Generated from sinew --help.\n" + "".join(
        f"complete -c sinew {shlex.join(rule)}\n" for rule in rules)
