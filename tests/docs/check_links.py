"""Each relative link of the manual leads to a file and a heading, and each path in it exists."""

import re
from collections import Counter
from pathlib import Path

from manual import ROOT, Page, read_pages
from tally import Tally

SOURCE_PATH = re.compile(r"(\.ci|assets|bench|cmake|docs|examples|fuzz|include|integrations|"
                         r"packaging|scripts|shaders|src|tests|tools)/[\w./-]*")
PLACEHOLDER = re.compile(r"/[A-Z]+(/|$)")


def anchors(page: Page) -> set[str]:
    """As GitHub names them: a repeated heading gains -1, -2 and so on."""
    seen: Counter[str] = Counter()
    found = set()
    for heading in re.findall(r"^#+ (.*)$", page.prose, re.MULTILINE):
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        found.add(f"{name}-{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return found


def main() -> None:
    tally = Tally("links", "paths")
    pages = {ROOT / page.name: page for page in read_pages()}
    headings = {path: anchors(page) for path, page in pages.items()}
    linked: set[Path] = {ROOT / "README.md"}
    for path, page in pages.items():
        for link in page.find(r"\]\(([^)]*)\)", page.without_spans()):
            if "://" in link.text:
                tally.skip(link, link.text, "it needs a network")
                continue
            file, _, anchor = link.text.partition("#")
            target = (path.parent / file).resolve() if file else path
            if target != path:
                linked.add(target)
            found = target.exists() and (not anchor or anchor in headings.get(target, ()))
            tally.check("links", link, "" if found else f"{link.text} leads nowhere")
        for span in page.spans():
            if SOURCE_PATH.fullmatch(span.text) and not PLACEHOLDER.search(span.text):
                found = (ROOT / span.text).exists()
                tally.check("paths", span, "" if found else f"there is no {span.text}")
    tally.faults += [f"nothing links to {pages[path].name}" for path in pages.keys() - linked]
    tally.finish()


main()
