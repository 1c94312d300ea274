#!/usr/bin/env python3
"""usage: kernlight-benchmark-batch [FILES [SIDE]]

Runs the `kernlight` beside this program over FILES frames (100) of SIDE x SIDE pixels (512) and over ten
times as many, and likewise over one stack of those frames. Checks every result, and exits with 1 unless
ten times the frames take at most 12 times the time and 1.2 times the peak memory. It needs NumPy, and room
in TMPDIR.
"""
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).absolute().parent / "kernlight"
ROUNDS = 5
CHAIN = {
    "version": 1,
    "parameters": [{"name": "src", "kind": "input"}, {"name": "dark", "kind": "input"},
                   {"name": "dst", "kind": "output", "format": "r16"}, {"name": "result", "kind": "table"}],
    "steps": [{"operation": "formula", "arguments": {"a": "src", "b": "dark", "dst": "dst", "expr": "a - b"}},
              {"operation": "statistics", "arguments": {"src": "dst", "result": "result"}}],
}


def handle_files(action: str, count: int, side: int) -> None:
    """Writes the inputs or checks the outputs. It runs in a process of its own, since the peak memory that
    Linux tells for a child is at least what its parent had."""
    import numpy as np

    dark, noise = np.random.default_rng(1).integers(0, 1000, (2, side, side), dtype=np.uint16)
    if action == "write":
        Path("chain.json").write_text(json.dumps(CHAIN))
        np.save("dark.npy", dark)
        os.mkdir("in")
        for number in range(count):
            np.save(f"in/{number}.npy", dark + noise + np.uint16(number))
        subprocess.run([PROGRAM, "convert", "in", "stack.tif"], check=True)
        return
    with open("files.csv") as file:
        means = [float(row["mean"]) for row in csv.DictReader(file)]
    np.testing.assert_allclose(means, noise.mean() + np.arange(count))
    with open("stack.csv") as file:
        np.testing.assert_allclose(float(next(csv.DictReader(file))["mean"]), np.mean(means))
    stack = np.load("stack.npy", mmap_mode="r").reshape(count, side, side)
    for number in range(count):
        if not (np.array_equal(np.load(f"out/{number}.npy"), noise + number)
                and np.array_equal(stack[number], noise + number)):
            raise SystemExit(f"frame {number} is wrong")


def measure(arguments: list[str]) -> tuple[float, float]:
    """Seconds, and peak memory in MiB."""
    start = time.perf_counter()
    words = [str(PROGRAM), "run", "chain.json", "dark=dark.npy", *arguments]
    _, status, usage = os.wait4(os.posix_spawn(PROGRAM, words, os.environ), 0)
    if status != 0:
        raise SystemExit("kernlight failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure_all(count: int, side: int) -> dict[str, tuple[float, float]]:
    """The median time and the greatest memory, after a run that fills the caches."""
    lines = {"files": ["src=in", "dst=out/", "result=files.csv"],
             "stack": ["src=stack.tif", "dst=stack.npy", "result=stack.csv"]}
    helper = [sys.executable, str(Path(__file__).absolute())]
    results = {}
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([*helper, "write", str(count), str(side)], check=True)
        for name, line in lines.items():
            seconds, memory = zip(*[measure(line) for _ in range(1 + ROUNDS)][1:])
            results[name] = statistics.median(seconds), max(memory)
        subprocess.run([*helper, "check", str(count), str(side)], check=True)
        os.chdir(home)
    return results


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["write"], ["check"]):
        handle_files(arguments[0], int(arguments[1]), int(arguments[2]))
        return 0
    if len(arguments) > 2 or not all(word.isdigit() for word in arguments):
        raise SystemExit(__doc__)
    count, side = [*map(int, arguments), *[100, 512][len(arguments):]]
    one, few, many = (measure_all(frames, side) for frames in (1, count, 10 * count))
    print(f"{side}x{side} r16, less a dark frame, with statistics; the median of {ROUNDS}")
    all_met = True
    for name in one:
        for frames, (seconds, memory) in ((1, one[name]), (count, few[name]), (10 * count, many[name])):
            print(f"{name:6} {frames:6} frames {seconds:8.3f} s {memory:8.1f} MiB")
        times, memories = (many[name][which] / few[name][which] for which in (0, 1))
        net = (many[name][0] - one[name][0]) / (few[name][0] - one[name][0])
        met = times <= 12 and memories <= 1.2
        all_met &= met
        print(f"{name:6} ten times: {times:.2f}x the time ({net:.2f}x without the start), "
              f"{memories:.2f}x the memory  {'met' if met else 'MISSED'}")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
