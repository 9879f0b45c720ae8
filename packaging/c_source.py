"""C text as tokens and file-scope declarations: enough of the language for sinew's own sources."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC_FOLDER = ROOT / "include" / "sinew"

TOKEN = re.compile(
    r"""(?P<comment>/\*.*?\*/|//[^\n]*)
      | (?P<space>\\\n|\n|[^\S\n]+)
      | (?P<literal>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d(?:[eEpP][+-]|[\w.])*)
      | (?P<word>\w+)
      | (?P<mark>->|\.\.\.|.)""",
    re.DOTALL | re.VERBOSE,
)
INCLUDE = re.compile(r'#\s*include\s*[<"]([^>"]+)[>"]')
TAGS = ("struct", "union", "enum")
QUALIFIERS = ("const", "volatile", "restrict")
TYPES = ("void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned")
CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(eq=False)
class Token:
    kind: str  # the name of a group in TOKEN
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Tokens = Sequence[Token]


class Source:
    """A file, in which both sides of every #if are read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.comments: list[Token] = []
        self.directives: list[list[Token]] = []
        self.code: list[Token] = []
        current = self.code
        for match in TOKEN.finditer(self.text):
            token = Token(str(match.lastgroup), match.group(), match.start())
            if token.text == "\n":
                current = self.code
            elif token.kind == "comment":
                self.comments.append(token)
            elif token.text == "#" and current is self.code:
                current = [token]
                self.directives.append(current)
            elif token.kind != "space":
                current.append(token)
        self.declarations = list(split_declarations(self.code))
        self.macros = [line for line in self.directives if line[1].text == "define"]

    def quote(self, tokens: Tokens) -> str:
        return self.text[tokens[0].start:tokens[-1].end]

    def includes(self) -> Iterator[tuple[Tokens, str]]:
        """Each #include line, and the file that it names."""
        for line in self.directives:
            if match := INCLUDE.match(self.quote(line)):
                yield line, match[1]


def closing(tokens: Tokens, at: int) -> int:
    """The index of the bracket that closes the one at `at`."""
    opener, depth = tokens[at].text, 0
    for index in range(at, len(tokens)):
        depth += (tokens[index].text == opener) - (tokens[index].text == CLOSERS[opener])
        if depth == 0:
            return index
    raise ValueError(f"the {opener} at offset {tokens[at].start} is not closed")


def groups(tokens: Tokens) -> Iterator[Tokens]:
    """Each token alone, except that a pair of brackets comes with all that it holds."""
    at = 0
    while at < len(tokens):
        end = closing(tokens, at) if tokens[at].text in CLOSERS else at
        yield tokens[at:end + 1]
        at = end + 1


def split(tokens: Tokens, separator: str) -> list[list[Token]]:
    """The runs between the separators that lie outside brackets."""
    runs: list[list[Token]] = [[]]
    for group in groups(tokens):
        if group[0].text == separator:
            runs.append([])
        else:
            runs[-1] += group
    return [run for run in runs if run]


def split_declarations(tokens: Tokens) -> Iterator[list[Token]]:
    """Each ends with its semicolon, or with the brace that closes a function."""
    run: list[Token] = []
    for group in groups(tokens):
        is_body = group[0].text == "{" and run[-1].text == ")" and len(split(run, "=")) == 1
        run += group
        if is_body or group[0].text == ";":
            yield run
            run = []


def without_body(declaration: Tokens) -> Tokens:
    """A declaration less its semicolon, or a function less its body."""
    return declaration[:-len(list(groups(declaration))[-1])]


def is_attribute(token: Token) -> bool:
    """Whether brackets after this word belong to it, as in _Alignas(32) or SINEW_LIST(int)."""
    return token.text.startswith("_") or token.text.isupper()


def declared_name(declarator: Tokens) -> Token | None:
    """The `f` of `int f(void)`, `int (*f)(void)` or `int f[2] = {0}`; None for a bare type."""
    name, previous = None, ""
    parts = list(groups(declarator))
    for index, group in enumerate(parts):
        first = group[0]
        if first.text in ("=", ":", "["):
            break
        if first.text == "(" and not (index and is_attribute(parts[index - 1][0])):
            return declared_name(group[1:-1]) if group[1].text == "*" else name
        takes_brackets = index + 1 < len(parts) and parts[index + 1][0].text == "("
        if first.kind == "word" and not (takes_brackets and is_attribute(first)):
            is_type = previous in TAGS or first.text in TAGS + QUALIFIERS + TYPES
            name = None if is_type else first
        previous = first.text
    return name


def declared_names(declaration: Tokens) -> list[Token]:
    """Those of a declaration that has lost its semicolon or body."""
    return [name for part in split(declaration, ",") if (name := declared_name(part))]


def bodies(tokens: Tokens, *keywords: str) -> Iterator[Tokens]:
    """What lies between the braces of each struct, union or enum, at any depth."""
    for index, token in enumerate(tokens[:-2]):
        if token.text in keywords:
            brace = index + 1 + (tokens[index + 1].kind == "word")
            if tokens[brace].text == "{":
                yield tokens[brace + 1:closing(tokens, brace)]


def public_headers(names: Iterable[str]) -> list[Source]:
    """Those headers and all that they include, each after the ones that it includes."""
    found: dict[str, Source] = {}

    def visit(name: str) -> None:
        if name not in found:
            header = Source(PUBLIC_FOLDER / name)
            for line, included in header.includes():
                if line[2].kind == "literal":
                    visit(included)
            found[name] = header

    for name in names:
        visit(name)
    return list(found.values())
