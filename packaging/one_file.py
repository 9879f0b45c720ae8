"""Writes the runtime as sinew.c and sinew.h.

    one_file.py OUT_FOLDER FOLDER_OF_SRC...

Sources that were compiled apart now share one scope, so each private name takes a prefix from the
file that declares it. A kernel's headers are written once over a type that each kernel chooses, so
each kernel gets its own copy of them. What was internal to the library becomes static.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from c_source import (ROOT, TAGS, Source, Token, Tokens, bodies, closing, declared_names,
                      public_headers, split, without_body)

SOURCE_FOLDER = ROOT / "src"

# By the end of a file's name: the macro of base/cpu.h under which it is compiled, and the
# instructions that cmake/targets.cmake would allow it with flags.
INSTRUCTION_SETS = {
    "sse2": ("SINEW_X86_64", ""),
    "avx2": ("SINEW_X86_64", "avx2,fma"),
    "avx512": ("SINEW_X86_64", "avx512f,avx512dq,avx512bw,avx512vl,avx512vbmi,fma"),
    "neon": ("SINEW_ARM64", ""),
    "wasm": ("SINEW_WASM_SIMD", "simd128"),
}

PREAMBLE = """\
#include "sinew.h"

/* Fusing a * b + c changes results, and plain C must give the same bits everywhere. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* Some internals serve only sinew-assets, and structs are often left to be filled with zeros. */
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
"""

WITH_INSTRUCTIONS = """\
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("{0}"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("{0}")
#endif
{1}
#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
"""

Edits = list[tuple[int, int, str]]  # from, to, and what goes there
Names = dict[str, str]


def edited(text: str, edits: Edits) -> str:
    pieces: list[str] = []
    at = 0
    for start, end, replacement in sorted(edits):
        pieces += text[at:start], replacement
        at = end
    return "".join(pieces) + text[at:]


def renamings(tokens: Tokens, names: Names) -> Edits:
    return [(token.start, token.end, names[token.text]) for token in tokens if token.text in names]


def own_includes(source: Source) -> list[tuple[Tokens, str]]:
    return [(line, name) for line, name in source.includes()
            if line[2].kind == "literal" or name.startswith("sinew/")]


def without_own_includes(header: Source) -> str:
    return edited(header.text, [(line[0].start, line[-1].end + 1, "")
                                for line, _ in own_includes(header)])


@cache
def read(path: Path) -> Source:
    return Source(path)


@cache
def headers_of(source: Source) -> tuple[Source, ...]:
    """The private headers that it includes, directly or not, each after those that it includes."""
    found: list[Source] = []
    for line, name in source.includes():
        if line[2].kind == "literal":
            header = read(SOURCE_FOLDER / name)
            found += *headers_of(header), header
    return tuple(dict.fromkeys(found))


def instruction_set(source: Source) -> tuple[str, str] | None:
    return INSTRUCTION_SETS.get(source.path.stem.rpartition("_")[2])


def has_linkage(declaration: Tokens) -> bool:
    """Whether it declares a function or a variable that other files could reach."""
    head = without_body(declaration)
    words = {token.text for token in split(head, "=")[0]}
    return not words & {"static", "typedef", "_Static_assert"} and bool(declared_names(head))


@cache
def own_names(source: Source) -> set[str]:
    """Its macros, types, constants and statics."""
    names = [macro[2] for macro in source.macros]
    for declaration in source.declarations:
        head = without_body(declaration)
        if not has_linkage(declaration):
            names += declared_names(head)
        names += [tag for word, tag in zip(head, head[1:])
                  if word.text in TAGS and tag.kind == "word"]
        names += [item[0] for body in bodies(head, "enum") for item in split(body, ",")]
    return {name.text for name in names if not name.text.startswith("_")}


@cache
def renamable(source: Source) -> list[Token]:
    """Every word but the names of members and of macros' parameters, which have their own scope."""
    kept = {name for body in bodies(source.code, "struct", "union")
            for member in split(body, ";") for name in declared_names(member)}
    for macro in source.macros:
        if len(macro) > 3 and macro[3].text == "(" and macro[3].start == macro[2].end:
            parameters = {token.text for token in macro[3:closing(macro, 3)]}
            kept.update(token for token in macro[3:] if token.text in parameters)
    runs = [source.code] + [line[1:] for line in source.directives if line[1].text != "include"]
    for run in runs:
        kept.update(token for before, token in zip(run, run[1:]) if before.text in (".", "->"))
        for index, token in enumerate(run):
            if token.text == "offsetof":
                kept.add(split(run[index + 2:closing(run, index + 1)], ",")[1][0])
    return [token for run in runs for token in run if token.kind == "word" and token not in kept]


class Runtime:
    """The text of sinew.c, as it is put together."""

    def __init__(self, units: list[Source], public_names: set[str]) -> None:
        self.units = units
        self.public_names = public_names
        self.shared: dict[Source, Names] = {}  # the headers that are written, and their new names
        self.plain = {header for unit in units if not instruction_set(unit)
                      for header in headers_of(unit)}
        self.taken = {token.text for unit in units for source in (*headers_of(unit), unit)
                      for token in renamable(source)}

    def is_copied(self, header: Source) -> bool:
        """Whether each source that includes it needs a copy of its own."""
        return (header not in self.plain or "wide" in header.path.stem.split("_")
                or any(self.is_copied(other) for other in headers_of(header)))

    def new_name(self, owner: Source, name: str) -> str:
        prefix = "_".join(owner.path.relative_to(SOURCE_FOLDER).with_suffix("").parts)
        new = f"{prefix.upper() if name.isupper() else prefix}_{name}"
        while new in self.taken:
            new += "_"
        self.taken.add(new)
        return new

    def add_names(self, names: Names, source: Source, owner: Source) -> None:
        """Names that start with sinew are unique already if a shared header declares them."""
        is_shared = owner.path.suffix == ".h"
        for name in sorted(own_names(source) - names.keys() - self.public_names):
            is_unique = is_shared and name.lower().startswith("sinew_")
            names[name] = name if is_unique else self.new_name(owner, name)

    def text_of(self, source: Source, names: Names, to_copy: set[Source]) -> str:
        """Each header of `to_copy` is taken from there, and written where it is first included."""
        edits = renamings(renamable(source), names)
        for line, name in own_includes(source):
            header = None if name.startswith("sinew/") else read(SOURCE_FOLDER / name)
            copy = ""
            if header in to_copy:
                to_copy.remove(header)
                copy = self.text_of(header, names, to_copy) + "\n"
            edits.append((line[0].start, line[-1].end + 1, copy))
        for declaration in filter(has_linkage, source.declarations):
            first = declaration[0]
            if declared_names(without_body(declaration))[0].text in self.public_names:
                continue
            if first.text == "extern":
                edits.append((first.start, first.end, "static"))
            else:
                edits.append((first.start, first.start, "static "))
        title = source.path.relative_to(ROOT).as_posix()
        return f"\n/* ---- {title} ---- */\n\n{edited(source.text, edits).lstrip()}"

    def shared_header(self, header: Source) -> str:
        """A name that it has in common with a header that is used beside it is the same thing."""
        beside = {other for unit in self.units if header in headers_of(unit)
                  for other in headers_of(unit)}
        names: Names = {}
        for other, its_names in self.shared.items():
            if other in headers_of(header):
                names |= its_names
            elif other in beside:
                names |= {name: its_names[name] for name in own_names(header) & its_names.keys()
                          if name in own_names(other)}
        self.add_names(names, header, header)
        self.shared[header] = names
        return self.text_of(header, names, set())

    def macros_again(self, header: Source, names: Names, used: set[str]) -> Iterator[str]:
        """Defines anew each macro in use whose text has a name that only its user declares."""
        for macro in header.macros:
            if macro[2].text not in used:
                continue
            words = [token for token in renamable(header) if token in macro]
            if any(word.text in names and word.text not in self.shared[header] for word in words):
                before = (0, macro[0].start, f"\n#undef {names[macro[2].text]}\n")
                yield edited(header.text[:macro[-1].end], [before, *renamings(words, names)]) + "\n"

    def unit(self, unit: Source) -> Iterator[str]:
        names: Names = {}
        own = [header for header in headers_of(unit) if self.is_copied(header)] + [unit]
        shared = [header for header in headers_of(unit) if header not in own]
        for header in shared:
            if header not in self.shared:
                yield self.shared_header(header)
            names |= self.shared[header]
        for source in own:
            self.add_names(names, source, unit)
        used = {token.text for source in own for token in renamable(source)}
        for header in shared:
            yield from self.macros_again(header, names, used)
        text = self.text_of(unit, names, set(own))

        guard, instructions = instruction_set(unit) or ("", "")
        if instructions:  # which must not apply to the system's own functions
            system = sorted(set(re.findall(r"^#include <.*>\n", text, re.MULTILINE)))
            text = "".join(system) + WITH_INSTRUCTIONS.format(instructions, text)
        yield f"\n#ifdef {guard}\n{text}#endif\n" if guard else text

    def text(self) -> str:
        """Vector kernels come last, after base/cpu.h has said which of them to compile."""
        units = sorted(self.units, key=lambda unit: instruction_set(unit) is not None)
        return PREAMBLE + "".join(piece for unit in units for piece in self.unit(unit))


def main() -> None:
    out, *folders = sys.argv[1:]
    headers = public_headers(["sinew.h"])
    public_names = {token.text for header in headers for token in header.code
                    if token.text.lower().startswith("sinew_")}
    units = [read(path) for folder in folders
             for path in sorted((SOURCE_FOLDER / folder).rglob("*.c"))]
    licence = "".join(f" * {line}".rstrip() + "\n"
                      for line in (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines())
    banner = ("/* The runtime of sinew, generated by packaging/one_file.py. Compile sinew.c as C11,"
              f"\n * and link libm.\n *\n{licence} */\n")
    texts = {
        "sinew.h": "\n".join(map(without_own_includes, headers[:-1])),
        "sinew.c": Runtime(units, public_names).text(),
    }
    Path(out).mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        Path(out, name).write_text(f"{banner}\n{text}", encoding="utf-8")


if __name__ == "__main__":
    main()
