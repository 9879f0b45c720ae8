"""What sinew promises, one fact to a line, worded so that a compatible change only adds lines."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from c_source import Tokens, bodies, closing, declared_name, declared_names, split, without_body
from command_help import Program
from headers import Header, name_of

CHANGE_WITH_RELEASES = ("SINEW_VERSION", "SINEW_VERSION_NUMBER")

# Only sinew makes these, and it hands them out one at a time by pointer. So they can grow, as can
# any struct that begins with its size.
MADE_BY_SINEW = {f"sinew_{name}" for name in """
    model_info mesh_info clip_storage tangent_plan_info graph_info crossing pose_request
    retarget_info retarget_link body bake_info bake_clip_info gpu_report gl_objects gl_frames
    vk_objects blueprint node input transition parameter mask_part clip_event marker node_limit
    node_leg node_chain node_collider""".split()}


def spelt(tokens: Tokens) -> str:
    """The same text however it was laid out."""
    text = " ".join(token.text for token in tokens)
    return re.sub(r"(?<=[(\[*]) | (?=[()\[\],])", "", text)


def without_parameter_names(declarator: Tokens) -> Tokens:
    unwanted = set()
    for index, token in enumerate(declarator):
        if token.text == "(" and declarator[index + 1].text != "*":
            for parameter in split(declarator[index + 1:closing(declarator, index)], ","):
                if len([word for word in parameter if word.text not in ("const", "*")]) > 1:
                    unwanted.add(declared_name(parameter))
    return [token for token in declarator if token not in unwanted]


def fields_of(body: Tokens) -> Iterator[str]:
    for member in split(body, ";"):
        first, *others = split(member, ",")
        yield spelt(without_parameter_names(first))
        name = declared_names(first)[0]
        end = next(at for at, token in enumerate(first) if token.text == "*" or token is name)
        yield from (spelt(first[:end] + other) for other in others)


def struct_facts(name: str, body: Tokens) -> Iterator[str]:
    fields = list(fields_of(body))
    if fields[0] != "size_t size" and name not in MADE_BY_SINEW:
        yield f"struct {name} has {len(fields)} fields"
    yield from (f"field {name} {index}: {field}" for index, field in enumerate(fields))


def may_lie_in_padding(added: str, promised: set[str]) -> bool:
    """Whether the fact is a struct's first new field, and may begin within the `size` that older
    programs state. Nothing is aligned more widely than 64 bits, so a field of those cannot."""
    field = re.fullmatch(r"(.*: field \w+) (\d+): (.*)", added)
    return (field is not None and f"{field[1]} 0: size_t size" in promised
            and any(fact.startswith(f"{field[1]} {int(field[2]) - 1}:") for fact in promised)
            and not re.match(r"(u?int64_t|double) \w", field[3]))


def enum_facts(name: str, body: Tokens) -> Iterator[str]:
    base, step = "", 0
    for item in split(body, ","):
        if item[2:]:
            given = spelt(item[2:])
            base, step = ("", int(given)) if given.isdigit() else (f"({given}) + ", 0)
        yield f"constant {name} {item[0].text} = {base}{step}"
        step += 1


def declaration_facts(declaration: Tokens) -> Iterator[str]:
    name = name_of(declaration).removeprefix("struct ")
    if declaration[0].text == "#":
        value = "" if name in CHANGE_WITH_RELEASES else spelt(declaration[3:])
        yield f"macro {name} {value}".rstrip()
        return
    head = without_body(declaration)
    if body := next(bodies(head, "struct", "union"), None):
        yield from struct_facts(name, body)
    elif body := next(bodies(head, "enum"), None):
        yield from enum_facts(name, body)
    else:
        text = spelt(without_parameter_names(head))
        yield re.sub("^static ", "", text.replace("SINEW_API", "function"))


def header_facts(header: Header) -> Iterator[str]:
    for passage in header.passages:
        for declaration in passage.declarations:
            yield from (f"{header.name}: {fact}" for fact in declaration_facts(declaration))


def library_facts(library: Path) -> Iterator[str]:
    """The symbols of a shared ELF library, under its soname."""
    table = subprocess.run(["nm", "--dynamic", "--defined-only", library], check=True,
                           stdout=subprocess.PIPE, encoding="utf-8").stdout
    symbols = [name for _, kind, name in map(str.split, table.splitlines()) if kind != "A"]
    yield from (f"{library.name}: symbol {name}" for name in sorted(symbols))


def command_facts(program: Program) -> Iterator[str]:
    for command in program.commands:
        yield f"sinew {command.name}: command"
        for flag in command.flags:
            yield f"sinew {command.name}: flag {flag.name}{' VALUE' if flag.value else ''}"
            yield from (f"sinew {command.name}: choice {flag.name} {word}" for word in flag.choices)
