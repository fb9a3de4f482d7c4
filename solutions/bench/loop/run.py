"""Times the learner's loop on two cores, without a GPU, and fails if it misses a target.

run.py PROGRAM [--runs N] [--json FILE]
"""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median
from typing import IO

SOLUTIONS = Path(__file__).resolve().parents[2]
FORMAT = 1


@dataclass
class Figure:
    name: str
    target: float | None  # seconds
    wall: float
    cpu: float


def cpu_seconds() -> float:
    """The time of every child that has ended, with its own children."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds_of(pid: int) -> float:
    """The same for a child that is still running."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def with_cache(folder: Path) -> dict[str, str]:
    return {**os.environ, "XDG_CACHE_HOME": str(folder)}


def grade_course(program: Path, cache: Path) -> tuple[float, float]:
    """Wall and CPU seconds to grade every solution, each of which must pass."""
    wall, cpu = time.monotonic(), cpu_seconds()
    subprocess.run(
        [program, "grade", SOLUTIONS, "--backend", "cpu"],
        env=with_cache(cache),
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.monotonic() - wall, cpu_seconds() - cpu


def read_until(output: IO[str], *starts: str) -> str:
    for line in output:
        if any(start in line for start in starts):
            return line
    sys.exit("interlab watch stopped early")


def save_each(program: Path, folder: Path) -> dict[str, tuple[float, float]]:
    """Saves each solution over its starter under `watch`, and waits for the verdict."""
    work = folder / "work"
    subprocess.run([program, "init", work], stdout=subprocess.DEVNULL, check=True)
    times = {}
    with subprocess.Popen(
        [program, "watch", work, "--backend", "cpu"],
        env=with_cache(folder / "cache"),
        stdout=subprocess.PIPE,
        text=True,
    ) as watch:
        assert watch.stdout
        try:
            for starter in sorted(work.glob("*/*.cu")):
                read_until(watch.stdout, "Ctrl-C stops")
                text = (SOLUTIONS / starter.relative_to(work)).read_text()
                wall, cpu = time.monotonic(), cpu_seconds_of(watch.pid)
                starter.write_text(text)
                verdict = read_until(watch.stdout, f"  {starter.stem}  ")
                times[starter.stem] = time.monotonic() - wall, cpu_seconds_of(watch.pid) - cpu
                if not verdict.startswith("PASS"):
                    sys.exit(f"a solution did not pass: {verdict}")
        finally:
            watch.send_signal(signal.SIGINT)
    return times


def medians(times: list[tuple[float, float]]) -> tuple[float, float]:
    return median(wall for wall, _ in times), median(cpu for _, cpu in times)


def measure(program: Path, runs: int) -> list[Figure]:
    cold, warm, saves = [], [], []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as name:
            cold.append(grade_course(program, Path(name) / "course"))
            warm.append(grade_course(program, Path(name) / "course"))
            saves.append(save_each(program, Path(name)))
    each = {name: medians([run[name] for run in saves]) for name in saves[0]}
    slowest = max(each, key=lambda name: each[name])
    return [
        Figure("save to verdict, median exercise", 1, *medians(list(each.values()))),
        Figure(f"save to verdict, slowest ({slowest})", None, *each[slowest]),
        Figure("whole course, cold", 30, *medians(cold)),
        Figure("whole course, nothing changed", 5, *medians(warm)),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--json", type=Path)
    options = parser.parse_args()

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    cores, load = len(os.sched_getaffinity(0)), os.getloadavg()[0]
    print(f"The loop on {cores} cores, median of {options.runs} runs; load beforehand {load:.1f}")
    figures = measure(options.program.resolve(), options.runs)

    missed = [figure for figure in figures if figure.target and figure.wall > figure.target]
    print(f"{'seconds':46} {'wall':>6} {'CPU':>6} {'target':>7}")
    for figure in figures:
        print(
            f"{figure.name:46} {figure.wall:6.2f} {figure.cpu:6.2f} {figure.target or '':>7}"
            + ("  missed" if figure in missed else "")
        )
    if options.json:
        rows = [asdict(figure) for figure in figures]
        stored = {"format": FORMAT, "cores": cores, "load": load, "figures": rows}
        options.json.write_text(json.dumps(stored, indent=2) + "\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
