#!/usr/bin/env python3
"""Runs deflate TIFFs of 16 bits through `kernlight run median`, and through a loop of tifffile and CuPy.

Kernlight's time is that of its whole process, from start to exit, and it waits until its files are on the
disk. The loop's time excludes Python's imports and the start of CUDA, its kernel is in CuPy's cache, and it
does not wait for the disk. Both write uncompressed TIFFs into an empty folder, and the results must be equal.

Kernlight must be 3 times as fast, which a slow disk prevents. That is printed as missed, and gives the exit
status 1 below 2.5 times. The status is 77 without CuPy. It needs room in TMPDIR.
"""
import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import tifffile

PROGRAM = Path(__file__).absolute().parent / "kernlight"
MUST, GOAL = 3, 6
KNOWN_MISS = 2.5
ROUNDS = 5
SKIPPED = 77


def write_frames(folder: Path, count: int, side: int) -> list[Path]:
    """A smooth scene with a camera's noise, which deflate brings to some two thirds."""
    y, x = np.mgrid[:side, :side]
    scene = (2000 + 1000 * np.sin(x / 97) * np.cos(y / 61)).astype(np.float32)
    paths = [folder / f"{number}.tif" for number in range(count)]

    def write(number: int) -> None:
        noise = np.random.default_rng(number).standard_normal(scene.shape, dtype=np.float32)
        tifffile.imwrite(paths[number], (scene + 40 * noise).astype(np.uint16), compression="zlib")

    folder.mkdir()
    with ThreadPoolExecutor() as threads:
        list(threads.map(write, range(count)))
    return paths


def median_seconds(work: Callable[[], Any], folder: Path) -> float:
    """After a run that fills the caches. Each run finds `folder` empty, and no earlier bytes on their way."""
    seconds = []
    for _ in range(1 + ROUNDS):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        os.sync()
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def store_durably(folder: Path, count: int, contents: bytes) -> None:
    def store(number: int) -> None:
        with open(folder / str(number), "wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())

    with ThreadPoolExecutor(12) as threads:
        list(threads.map(store, range(count)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--side", type=int, default=2048)
    parser.add_argument("--cpu", action="store_true", help="SciPy in CuPy's place, and the default device")
    options = parser.parse_args()
    if options.cpu:
        from scipy import ndimage
        upload = download = np.asarray
    else:
        try:
            import cupy
            from cupyx.scipy import ndimage
        except ImportError as error:
            print(f"SKIPPED the benchmark of files, which needs CuPy and CUDA: {error}")
            return SKIPPED
        upload, download = cupy.asarray, cupy.asnumpy

    with tempfile.TemporaryDirectory() as name:
        source, ours, theirs, scratch = (Path(name) / part for part in ("in", "ours", "theirs", "scratch"))
        paths = write_frames(source, options.files, options.side)

        def run(operation: str, *words: str) -> None:
            device = [] if options.cpu else ["--device", "cuda"]
            subprocess.run([str(PROGRAM), "run", operation, *words, *device], check=True)

        def loop() -> None:
            for path in paths:
                result = ndimage.median_filter(upload(tifffile.imread(path)), size=3, mode="nearest")
                tifffile.imwrite(theirs / path.name, download(result))

        # Kernlight goes first and the loop last, so that neither finds the GPU kept awake by the other.
        whole = median_seconds(lambda: run("median", f"src={source}", f"dst={ours}/", "size=3"), ours)
        parts = {
            "one file": lambda: run("median", f"src={paths[0]}", f"dst={scratch}/", "size=3"),
            "all files, with --in-process":
                lambda: run("median", f"src={source}", f"dst={scratch}/", "size=3", "--in-process"),
            "all files, measured and not written":
                lambda: run("statistics", f"src={source}", f"result={scratch}/all.csv"),
            "as many bytes stored on the disk, by Python":
                lambda: store_durably(scratch, options.files, bytes([1]) * 2 * options.side**2),
        }
        part_seconds = {part: median_seconds(work, scratch) for part, work in parts.items()}
        plain = median_seconds(loop, theirs)
        for path in paths:
            if not np.array_equal(tifffile.imread(ours / path.name), tifffile.imread(theirs / path.name)):
                raise SystemExit(f"the results for {path.name} differ")

    print(f"{options.files} deflate TIFFs of {options.side}x{options.side} r16 through a 3x3 median, "
          f"on {os.cpu_count()} cores; the median of {ROUNDS}")
    for part, seconds in part_seconds.items():
        print(f"    {part}: {seconds:.3f} s")
    met = plain / whole >= MUST
    print(f"Kernlight {whole:.3f} s, the loop {plain:.3f} s: {plain / whole:.2f}x "
          f"(must {MUST}x, goal {GOAL}x)  {'met' if met else 'MISSED'}")
    return 0 if plain / whole >= KNOWN_MISS else 1


if __name__ == "__main__":
    sys.exit(main())
