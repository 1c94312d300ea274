"""Streams r16 frames from pinned memory through flat_field, median and histogram, beside their upload alone.

The host reads and checks every frame's histogram.
"""
import dataclasses
import json
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy
import scipy.ndimage

import knl

NAME = "stream of frames"
TARGET = 0.85
LANES = 3
ROUNDS = 7
BINS, TOP = 256, 4096


@dataclasses.dataclass
class Lane:
    """Its two frames take turns, so that a stale table cannot pass for a new one."""
    queue: knl.Queue
    raw: knl.Image
    table: knl.Table
    pinned: list[knl.Buffer]


class Stream:
    def __init__(self, device: knl.Device, side: int, count: int) -> None:
        self.device, self.count = device, count
        random = numpy.random.default_rng(0)
        self.frames = [random.integers(120, top, (side, side), "uint16") for top in (3000, 2000)]
        self.dark = random.integers(90, 110, (side, side), "uint16")
        self.flat = random.integers(2500, 3000, (side, side), "uint16")
        self.calibration = {"dark": device.upload(self.dark), "flat": device.upload(self.flat)}
        self.lanes = [Lane(device.queue(), device.image("r16", (side, side)), device.table(),
                           [self.pin(frame) for frame in self.frames]) for _ in range(LANES)]
        device.wait()

    def pin(self, frame: knl.Array) -> knl.Buffer:
        buffer = self.device.buffer(frame.nbytes)
        buffer.array("uint16")[:] = frame.ravel()
        return buffer

    def rate(self, step: Callable[[int, int], None]) -> float:
        """Frames a second by the host's clock, where `step(lane, turn)` queues one."""
        began = time.perf_counter()
        for index in range(self.count):
            step(index % LANES, index // LANES % 2)
        for lane in self.lanes:
            lane.queue.wait()
        return self.count / (time.perf_counter() - began)

    def upload_rate(self) -> float:
        """The better of one queue and several, with no wait between frames."""
        def on(lanes: list[Lane]) -> float:
            return self.rate(
                lambda at, turn: lanes[at].raw.upload_async(self.lanes[at].pinned[turn], lanes[at].queue))

        return max(on(self.lanes), on(self.lanes[:1] * LANES))

    def expected(self, frame: knl.Array, pixel_format: str, scale: dict[str, float]) -> knl.Array:
        """Near ties round either way, so SciPy goes on from the corrected frame, which is checked first."""
        image = self.device.image(pixel_format, frame.shape[::-1])
        flat_field = self.device.operation("flat_field")
        flat_field(src=self.device.upload(frame), dst=image, **self.calibration, **scale)
        corrected = image.download()
        response = self.flat.astype(float) - self.dark
        exact = (frame.astype(float) - self.dark) / response * scale.get("scale", response.mean())
        if abs(corrected - exact).max() > (0.51 if pixel_format == "r16" else 1e-5 * TOP):
            raise RuntimeError("WRONG RESULT from flat_field")
        return numpy.histogram(scipy.ndimage.median_filter(corrected, 3, mode="nearest"), BINS, (0, TOP))[0]

    def rate_and_share(self, pixel_format: str, scale: dict[str, float]) -> tuple[float, float]:
        """The stream and the upload alone take turns, since the bus's speed can drift."""
        chain = self.device.chain(json.dumps(chain_of(pixel_format, scale)))
        expected = [self.expected(frame, pixel_format, scale) for frame in self.frames]
        work = [[self.device.sequence() for _ in self.frames] for _ in self.lanes]
        for lane, sequences in zip(self.lanes, work):
            for sequence, pinned in zip(sequences, lane.pinned):
                sequence.add_upload(lane.raw, pinned)
                sequence.add(chain, raw=lane.raw, result=lane.table, **self.calibration)
        columns = list(self.lanes[0].table.columns())
        cells = numpy.empty((BINS, len(columns)))
        counts = cells[:, columns.index("count")]
        under_way: dict[int, int] = {}

        def collect(at: int) -> None:
            own = self.lanes[at]
            knl.call("table_read", own.table, own.queue, 0, BINS, cells, cells.size, knl.FOREVER)
            if not numpy.array_equal(counts, expected[under_way[at]]):
                raise RuntimeError("WRONG RESULT from the stream")

        def step(at: int, turn: int) -> None:
            if at in under_way:
                collect(at)
            work[at][turn].replay(self.lanes[at].queue)
            under_way[at] = turn

        self.rate(step)
        rounds = [(self.upload_rate(), self.rate(step)) for _ in range(ROUNDS)]
        for at in under_way:
            collect(at)
        return (statistics.median(rate for _, rate in rounds),
                statistics.median(rate / alone for alone, rate in rounds))


def chain_of(pixel_format: str, scale: dict[str, float]) -> dict[str, Any]:
    corrected = {"image": "corrected", "format": pixel_format}
    return {
        "version": 1,
        "parameters": [*({"name": name, "kind": "input"} for name in ("raw", "dark", "flat")),
                       {"name": "result", "kind": "table"}],
        "steps": [
            {"operation": "flat_field",
             "arguments": {"src": "raw", "dark": "dark", "flat": "flat", "dst": corrected, **scale}},
            {"operation": "median", "arguments": {"src": "corrected", "dst": "smooth", "size": 3}},
            {"operation": "histogram",
             "arguments": {"src": "smooth", "result": "result", "bins": BINS, "low": 0, "high": TOP}}]}


def judge(device: knl.Device, side: int = 2048, frames: int = 600) -> bool:
    """Prints the lines, and tells whether the target is met. A wrong result raises."""
    stream = Stream(device, side, frames)
    print(f"a stream of {side}x{side} r16, and its share of the rate of uploading alone")
    shares = []
    forms: list[tuple[str, str, dict[str, float]]] = [("in r16, scale given", "r16", {"scale": 2650}),
                                                      ("in r32f, scale found", "r32f", {})]
    for title, pixel_format, scale in forms:
        rate, share = stream.rate_and_share(pixel_format, scale)
        shares.append(share)
        print(f"{'flat_field, median, histogram ' + title:52} {rate:7.0f} frames/s {shares[-1]:6.1%}  "
              f"must be {TARGET:.0%}: {'met' if shares[-1] >= TARGET else 'MISSED'}")
    return min(shares) >= TARGET
