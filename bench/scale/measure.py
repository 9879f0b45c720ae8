"""measure.py SINEW [CASE...]: the time and memory of each command on a large character, and their
ratios to those on a tenth of it. A ratio of 10 or less means growth in step with the work."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from files import write_capture, write_character

# Each writes a file of that many tenths of the full size.
CASES: dict[str, Callable[[Path, int], Path]] = {
    "10,000 joints": lambda path, n: write_character(path, joints=1000 * n, vertices=4000 * n),
    "1,000,000 vertices": lambda path, n: write_character(path, vertices=100_000 * n),
    "500 morph targets": lambda path, n: write_character(path, vertices=10_000, morphs=50 * n),
    "1,000 clips": lambda path, n: write_character(path, clips=100 * n),
    "1 hour of capture": lambda path, n: write_capture(path, 360 * n),
}

COMMANDS = {
    "pose": ["pose", "--clip", "0", "--time", "0.5", "--joints", "-o", "out.obj"],
    "convert to .glb": ["convert", "-o", "out.glb"],
    "convert to .sinew": ["convert", "-o", "out.sinew"],
    "bake": ["bake", "--rate", "30", "--format", "raw", "-o", "baked"],
}


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(sinew: Path, command: list[str], file: Path) -> tuple[float, float]:
    """Seconds of CPU on one thread, and peak megabytes. GNU time starts it, since a child of this
    process would count this one's memory too."""
    before = cpu_seconds_of_children()
    done = subprocess.run(["time", "-f", "%M", sinew, command[0], file, *command[1:],
                           "--threads", "1"], cwd=file.parent, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return cpu_seconds_of_children() - before, int(done.stderr.split()[-1]) / 1000


def measure(sinew: Path, command: list[str], file: Path) -> tuple[float, float]:
    """The best of three runs, unless one takes long."""
    runs = [run(sinew, command, file)]
    while len(runs) < 3 and runs[0][0] < 5:
        runs.append(run(sinew, command, file))
    return min(runs)


def main() -> None:
    sinew, wanted = Path(sys.argv[1]).resolve(), sys.argv[2:]
    print(f"{'':20}{'':20}{'seconds':>8}{'ratio':>7}{'MB':>8}{'ratio':>7}")
    for case, write in CASES.items():
        if wanted and not any(word in case for word in wanted):
            continue
        with tempfile.TemporaryDirectory() as folder:
            tenth, whole = write(Path(folder, "tenth"), 1), write(Path(folder, "whole"), 10)
            for name, command in COMMANDS.items():
                if name == "bake" and whole.suffix == ".bvh":
                    continue  # it has no mesh
                small, large = measure(sinew, command, tenth), measure(sinew, command, whole)
                print(f"{case:20}{name:20}{large[0]:8.2f}{large[0] / small[0]:7.1f}"
                      f"{large[1]:8.0f}{large[1] / small[1]:7.1f}", flush=True)


if __name__ == "__main__":
    main()
