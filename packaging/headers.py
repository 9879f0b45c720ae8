"""The public headers, as the passages in which they are written: a comment, then declarations."""

import re
from dataclasses import dataclass, field

from c_source import (PUBLIC_FOLDER, Source, Token, Tokens, declared_names, public_headers,
                      without_body)

# Each library has these headers, and what they include that no library before it has.
LIBRARIES = {
    "sinew": ["sinew.h"],
    "sinew-assets": ["assets.h"],
    "sinew-gpu": ["gpu_gl.h", "gpu_vulkan.h"],
}


@dataclass
class Passage:
    comment: str
    start: int
    end: int
    declarations: list[Tokens] = field(default_factory=list)  # a #define is one too


@dataclass
class Header:
    name: str
    library: str
    introduction: str
    passages: list[Passage]
    source: Source


def name_of(declaration: Tokens) -> str:
    if declaration[0].text == "#":
        return declaration[2].text
    names = declared_names(without_body(declaration))
    if names:
        return names[0].text
    return " ".join(token.text for token in declaration[:2] if token.kind == "word")


def prose(comment: Token) -> str:
    return re.sub(r"^ \* ?", "", comment.text[2:-2], flags=re.MULTILINE).strip()


def passages_of(source: Source) -> list[Passage]:
    """A blank line or a comment at the margin starts a new one."""
    guard = source.macros[0]
    declarations = source.declarations + [
        macro for macro in source.macros if macro is not guard and macro[2].text != "SINEW_API"]
    comments = [[comment] for comment in source.comments[1:]
                if source.text[comment.start - 1] == "\n"]
    passages: list[Passage] = []
    for run in sorted(declarations + comments, key=lambda run: run[0].start):
        start, end = run[0].start, source.text.index("\n", run[-1].end)
        if run[0].kind == "comment":
            passages.append(Passage(prose(run[0]), end + 1, end))
            continue
        if not passages or passages[-1].end + 1 != start:
            passages.append(Passage("", start, end))
        passages[-1].end = end
        passages[-1].declarations.append(run)
    return passages


def read_headers() -> list[Header]:
    headers: dict[str, Header] = {}
    for library, names in LIBRARIES.items():
        for source in public_headers(names):
            name = source.path.name
            if name not in headers:
                introduction = prose(source.comments[0])
                headers[name] = Header(name, library, introduction, passages_of(source), source)
    for path in PUBLIC_FOLDER.glob("*.h"):
        if path.name not in headers:
            raise SystemExit(f"{path.name} is in no library: include it in sinew.h or assets.h")
    return [headers[name] for name in sorted(headers)]
