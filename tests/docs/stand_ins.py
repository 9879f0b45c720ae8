"""The files that the manual's commands name, made from the demo character.

sinew knows a file by its content, so a .glb stands in under any extension."""

import shutil
import subprocess
from pathlib import Path

from manual import ROOT, Page

DEMO = ROOT / "assets" / "demo.glb"

# A character that has not all the clips, and files that each have one more.
CLIPS = {
    "hero.fbx": ["idle", "wave"], "beast.iqm": ["idle"],
    "walk.fbx": ["walk"], "walk.bvh": ["walk"], "walk.iqm": ["walk"],
    "run.fbx": ["run"], "run.dae": ["run"], "jump.bvh": ["run"],
}
COPIES = {"hero.glb": DEMO, "ogre.md2": DEMO, "ogre.pcx": ROOT / "docs" / "viewer.jpg"}
GRAPH = ROOT / "examples" / "graphs" / "upper_body.json"
INSTALLED = {"/usr/share/sinew/demo.glb": str(DEMO)}


def page_graph(page: Page | None) -> str:
    """What `hero.json` is: the first graph on the page, if it has one."""
    graphs = [block.text for block in page.fenced("json") if '"root"' in block.text] if page else []
    return graphs[0] if graphs else GRAPH.read_text(encoding="utf-8")


def provide(sinew: str, name: str, folder: Path, page: Page | None) -> None:
    """Makes the file of that name, if it is a stand-in and no earlier command has made it."""
    def make(*words: str) -> None:
        subprocess.run([sinew, *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    path = folder / name
    if path.exists():
        return
    if name in CLIPS:
        clips = [word for clip in CLIPS[name] for word in ("--clip", clip)]
        make("convert", str(DEMO), *clips, "-o", "stand-in.glb")
        (folder / "stand-in.glb").rename(path)
    elif name in COPIES:
        shutil.copy(COPIES[name], path)
    elif name == "hero.json":
        path.write_text(page_graph(page), encoding="utf-8")
    elif name == "hero.sinew":
        (folder / "stand-in.json").write_text(page_graph(page), encoding="utf-8")
        make("convert", str(DEMO), "--pack", "fast", "--graph", "stand-in.json", "-o", name)
    elif name == "baked/":
        make("bake", str(DEMO), "--clip", "walk", "--clip", "run", "-o", name)
    elif name.startswith(("assets/", "examples/")) and (ROOT / name).is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, path)
