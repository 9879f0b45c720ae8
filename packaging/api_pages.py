"""The API reference in Markdown: a page for each header, and an index."""

import re

from headers import LIBRARIES, Header, Passage, name_of

NOTICE = "<!-- Generated from include/sinew by `make reference`. -->\n"
# What is Markdown already, what may become a link, and what must be escaped.
MARKED = re.compile(r"`[^`]*`|\*\w[\w ]*\w\*"
                    r"|docs/[\w/-]+\.md|\w+\.h\b|\b(?:sinew|SINEW)_\w+"
                    r"|[*<\[\\]")

Links = dict[str, str]


def page_of(header: Header) -> str:
    return header.name.removesuffix(".h") + ".md"


def title_of(passage: Passage) -> str:
    return ", ".join(map(name_of, passage.declarations))


def links_of(headers: list[Header]) -> Links:
    """Where each header and each name is, by the anchors that git hosts give to headings."""
    links = {header.name: page_of(header) for header in headers}
    for header in headers:
        for passage in header.passages:
            anchor = title_of(passage).replace(",", "").replace(" ", "-").lower()
            for declaration in passage.declarations:
                links[name_of(declaration).removeprefix("struct ")] = f"{page_of(header)}#{anchor}"
    return links


def markdown(comment: str, links: Links) -> str:
    def mark(match: re.Match[str]) -> str:
        text = match.group()
        if text in links:
            return f"[`{text}`]({links[text]})"
        if text.startswith("docs/"):
            return f"[{text}](../{text.removeprefix('docs/')})"
        if len(text) == 1:
            return f"\\{text}"
        return text if text[0] in "`*" else f"`{text}`"

    return "\n\n".join(
        paragraph if paragraph.startswith("    ") else MARKED.sub(mark, " ".join(paragraph.split()))
        for paragraph in comment.split("\n\n"))


def header_page(header: Header, links: Links) -> str:
    parts = [f"{NOTICE}# {header.name}", markdown(header.introduction, links),
             f"`#include <sinew/{header.name}>`, and link `{header.library}`. [Index](README.md)"]
    for passage in header.passages:
        code = header.source.text[passage.start:passage.end]
        parts += [code and f"## {title_of(passage)}", markdown(passage.comment, links),
                  code and f"```c\n{code}\n```"]
    return "\n\n".join(filter(None, parts)) + "\n"


def index_page(headers: list[Header], links: Links) -> str:
    parts = [f"{NOTICE}# API reference",
             "[`base.h`](base.md) has the conventions, and [`context.h`](context.md) how calls "
             "fail.\n[Installing](../installing.md) says how to link."]
    for library in LIBRARIES:
        rows = ["| Header | Covers |", "| --- | --- |"]
        for header in headers:
            if header.library == library:
                summary = markdown(re.split(r"(?<=\.)\s", header.introduction)[0], links)
                rows.append(f"| [`{header.name}`]({page_of(header)}) | {summary} |")
        parts += f"## {library}", "\n".join(rows)
    names = sorted((name for name in links if name.lower().startswith("sinew_")), key=str.lower)
    parts += "## Every name", "\n".join(f"- [`{name}`]({links[name]})" for name in names)
    return "\n\n".join(parts) + "\n"


def pages(headers: list[Header]) -> dict[str, str]:
    """Each one's text, by its file's name."""
    links = links_of(headers)
    return {"README.md": index_page(headers, links)} | {
        page_of(header): header_page(header, links) for header in headers}
