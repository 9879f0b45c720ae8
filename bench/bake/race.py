"""race.py SINEW FILE: times the whole bake command beside a Blender script, on a glTF file."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 3
BLENDER = ("blender", "-b", "--factory-startup", "-noaudio", "--python-exit-code", "1")
# A distribution's Blender takes its modules from the first Python on the path.
ENVIRONMENT = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]}


class Run(NamedTuple):
    seconds: float
    peak_bytes: int


def run(*command: str | Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                          env=ENVIRONMENT) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024)


def folder_bytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())


def race(sinew: str, file: str, work: Path) -> None:
    ours, theirs = work / "sinew", work / "blender"
    bakes, scripts = [], []
    for _ in range(ROUNDS):
        shutil.rmtree(theirs, ignore_errors=True)
        for _ in range(ROUNDS):
            shutil.rmtree(ours, ignore_errors=True)
            bakes.append(run(sinew, "bake", file, "--mode", "vertex", "--format", "raw",
                             "--tangents", "never", "-o", ours))
        theirs.mkdir()
        scripts.append(run(*BLENDER, "-P", Path(__file__).with_name("in_blender.py"),
                           "--", file, ours, theirs))
    frames = json.loads((ours / "bake.json").read_text(encoding="utf-8"))["textures"]["frames"]
    print(f"Baking {frames} frames as raw vertex textures: the best time of the whole command\n")
    for name, best, folder in (("sinew", min(bakes), ours), ("Blender", min(scripts), theirs)):
        print(f"  {name:8} {best.seconds:7.3f} s, {folder_bytes(folder) / 1e6:7.1f} MB written, "
              f"{best.peak_bytes / 1e6:7.1f} MB at its peak")
    print(f"\n  sinew is {min(scripts).seconds / min(bakes).seconds:.0f}x as fast, and also reads "
          "its files back and measures them.")


def compare_modes(sinew: str, file: str, work: Path) -> None:
    print("\nGPU memory, within 0.1% of the size\n")
    for mode in ("vertex", "auto"):
        command = [sinew, "bake", file, "--mode", mode, "--max-error", "0.1%", "--json"]
        report = json.loads(subprocess.run([*command, "-o", str(work / mode)], check=True,
                                           capture_output=True).stdout)
        print(f"  --mode {mode:6}  {report['mode']:6} {report['gpu_bytes'] / 1e6:8.2f} MB, "
              f"{report['frames']} frames as {report['format']}, in {report['seconds']:.2f} s")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as work:
        race(sys.argv[1], sys.argv[2], Path(work))
        compare_modes(sys.argv[1], sys.argv[2], Path(work))


main()
