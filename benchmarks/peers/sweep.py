#!/usr/bin/env python3
"""Times every built-in operation at each size of its window, beside its peers and a copy.

The peers are NPP, CuPy and PyTorch on an NVIDIA GPU, and SciPy on a CPU. On CUDA, the portable kernels are
timed beside those that are only for CUDA, and the rows named "target" also through NVIDIA's OpenCL.

The exit status is 1 if results differ, a peer wins, a target is missed, a step in a size more than triples
the time, or a first launch takes over 2 s. It is 77 if the device is absent. A recipe or a matching operation
compiles dozens of kernels: its first launch is printed as a known miss, and fails only past 4 s.
Otsu's level lies at its limit, and fails only past 3.3 copies.
"""
import argparse
import math
import os
import sys
import tempfile
from typing import TYPE_CHECKING, Any

import numpy

import knl
import twins
from sweep_compiling import compile_all

if TYPE_CHECKING:
    from sweep_rows import Row
    from sweep_timing import Form, Rival

SKIPPED = 77
MOST_FOR_A_STEP = 3
MOST_FOR_A_FIRST_LAUNCH, MOST_FOR_MANY_KERNELS = 2, 4
KNOWN_MISS = "a known miss: "
# A peer that takes so many seconds, or is so far behind, is spared the larger sizes.
SLOW_PEER, HOPELESS_PEER = 0.15, 200
# Sums of integers, which SciPy cuts off after each axis.
ROUNDED = {"gaussian", "box", "demosaic", "convert", "bin"}


def agree(row: "Row", ours: Any, theirs: Any) -> bool:
    if isinstance(theirs, dict):
        return all(numpy.allclose(ours[name], column, 1e-4, 0, True) for name, column in theirs.items())
    # CuPy also adds them up in floats, which a long window shows.
    tolerance = 2 + row.arguments.get("size", 0) // 1000 if row.operation in ROUNDED else 0
    if ours.dtype.kind == "f":
        # A second derivative is small beside the pixels, whose rounding it has.
        tolerance = 1e-4 * max(numpy.nanmax(abs(theirs)), 1e4 if row.operation == "laplacian" else 0)
    return ours.shape == theirs.shape and numpy.allclose(ours.astype(float), theirs, 0, tolerance, True)


class Sweep:
    def __init__(self, forms: list["Form"], rivals: list["Rival"]) -> None:
        self._main, self._further, self._rivals = forms[0], forms[1:], rivals
        self._seconds_before: dict[str, float] = {}
        self._spared: set[str] = set()

    def forms_for(self, row: "Row") -> list["Form"]:
        in_opencl = math.isfinite(row.most_in_opencl)
        return [self._main] + [form for form in self._further
                               if in_opencl or (row.is_swept and form.device is self._main.device)]

    def compile(self, rows: list["Row"]) -> None:
        ours = [(form, row) for row in rows for form in self.forms_for(row)]
        theirs = [rival.job_for(row) for rival in self._rivals for row in rows
                  if rival.peer.name == "CuPy" and row.operation in rival.peer.twins]
        jobs = theirs + [form.job_for(row) for form, row in ours]
        seconds = compile_all(jobs, MOST_FOR_A_FIRST_LAUNCH)[len(theirs):]
        for (form, row), each in zip(ours, seconds):
            form.compile_seconds[row.title] = each

    def judge(self, row: "Row") -> list[str]:
        """Prints the row, and gives its faults."""
        if not row.follows_a_size:
            self._seconds_before, self._spared = {}, set()
        runs = {form.name: form.run(row) for form in self.forms_for(row)}
        outcomes = {name: outcome for name, (outcome, _) in runs.items()}
        ours, moved = runs[self._main.name]
        faults = [f"{name}: the step from the size before" for name, each in outcomes.items()
                  if each.seconds > MOST_FOR_A_STEP * self._seconds_before.get(name, math.inf)]
        self._seconds_before = {name: each.seconds for name, each in outcomes.items()}
        for name, each in outcomes.items():
            is_known = row.has_many_kernels and each.first_launch <= MOST_FOR_MANY_KERNELS
            if each.first_launch > MOST_FOR_A_FIRST_LAUNCH:
                faults.append(f"{KNOWN_MISS * is_known}{name}: the first launch, {each.first_launch:.1f} s")
        if "OpenCL" in outcomes and outcomes["OpenCL"].seconds > row.most_in_opencl * ours.seconds:
            faults.append(f"OpenCL must take at most {row.most_in_opencl:g}x the time")

        peers = {}
        for rival in self._rivals:
            try:
                if row.operation in rival.peer.twins and rival.peer.name not in self._spared:
                    peers[rival.peer.name] = rival.run(row)
            except Exception as error:  # Kernlight's time is still worth printing.
                faults.append(f"{rival.peer.name} FAILED: {error!r}")
        self._spared |= {name for name, each in peers.items()
                         if each.seconds > min(SLOW_PEER, HOPELESS_PEER * ours.seconds)}
        faster = min((each.seconds for each in peers.values()), default=math.nan) / ours.seconds
        copies = ours.seconds / self._main.copy_seconds(moved)
        is_gpu = self._main.device.is_gpu
        if faster < (must := row.times_faster if is_gpu else 1):
            faults.append(f"must be {must:g}x the fastest peer")
        if is_gpu and copies > row.most_copies:
            is_known = copies <= row.known_copies
            faults.append(f"{KNOWN_MISS * is_known}must take at most {row.most_copies:g} copies")
        others = {name: each for name, each in (outcomes | peers).items() if each is not ours}
        faults += [f"WRONG RESULT: {name} has another" for name, each in others.items()
                   if not agree(row, ours.result, each.result)]

        print(f"{row.title:62}{ours.seconds * 1e6:9.0f}{copies:8.2f}{faster:8.2f}{ours.first_launch:9.2f} ",
              *(f"{name} {each.seconds * 1e6:.0f};" for name, each in others.items()),
              "MISSED" if faults else "met")
        return faults


def parsed_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the rows whose title contains one")
    parser.add_argument("--device", default="cuda:0")
    parser.add_argument("--side", type=int, help="of the images; by default 8192, and on a CPU 1024")
    parser.add_argument("--rounds", type=int, default=3, help="of which the best counts")
    return parser.parse_args()


def main() -> int:
    options = parsed_arguments()
    os.environ["KERNLIGHT_DEVICE"] = options.device
    try:
        device = knl.Device(options.device)
    except knl.Error as error:
        print(f"SKIPPED the sweep: {error}")
        return SKIPPED
    # These open the device.
    from sweep_rows import catalogue_rows, target_rows
    from sweep_timing import Form, Rival

    side = options.side or (8192 if device.is_gpu else 1024)
    edge = max(side // 16, 8)
    volume = (edge,) * 3 if device.is_gpu else (8, side, side)
    rows = [*target_rows((side, side), volume),
            *(target_rows((side + 1, side - 1), (edge - 3, edge + 1, edge - 1)) if device.is_gpu else []),
            *catalogue_rows(side)]
    rows = [row for row in rows if any(name in row.title for name in options.names or [""])]
    if not rows:
        sys.exit("no row's title contains that")
    for before, row in zip([rows[-1]] + rows, rows):
        row.follows_a_size = row.follows_a_size and before.operation == row.operation

    forms = [Form("Kernlight", device, options.rounds)]
    if device.is_cuda:
        forms.append(Form("portable", device, options.rounds, hides_tuned=True))
        forms += [Form("OpenCL", twin, options.rounds) for twin in same_gpu_in_opencl(device)]
    peers = twins.gpu_peers() if "NVIDIA" in device.vendor else [] if device.is_gpu else twins.cpu_peers()
    sweep = Sweep(forms, [Rival(peer, options.rounds) for peer in peers])
    sweep.compile(rows)
    print(f"{device.selector + ', ' + device.name:62.62}       us  copies  x peer  first s  the others, us")
    missed, has_failed = 0, False
    for row in rows:
        try:
            faults = sweep.judge(row)
        except Exception as error:  # Time on a GPU is scarce, so the other rows still run.
            print(f"{row.title:62} FAILED")
            faults = [repr(error)]
        missed += bool(faults)
        has_failed |= any(not fault.startswith(KNOWN_MISS) for fault in faults)
        for fault in faults:
            print("   ", fault)
    print(f"{len(rows) - missed} of {len(rows)} rows are as they must be")
    return 1 if has_failed else 0


def same_gpu_in_opencl(device: knl.Device) -> list[knl.Device]:
    for index in range(knl.get("device_list_count")):
        selector, name = (knl.text("device_list_text", index, knl.CONSTANTS["DEVICE_" + what])
                          for what in ("SELECTOR", "NAME"))
        if selector.startswith("opencl") and name == device.name:
            return [knl.Device(selector)]
    print(f"SKIPPED the rows in OpenCL, which has no {device.name}")
    return []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        # So that first launches compile.
        for variable in "KERNLIGHT_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH":
            os.environ.setdefault(variable, cache)
        sys.exit(main())
