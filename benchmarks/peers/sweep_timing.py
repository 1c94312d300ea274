"""How the sweep runs a row, in Kernlight or in a peer, and what it keeps of the result."""
import dataclasses
import functools
import math
import time
from collections.abc import Callable
from typing import Any

import numpy

import knl
from sweep_compiling import Blank, Job, operation_of
from sweep_rows import Arguments, Row, catalogue
from twins import Peer

COMPARED_ROWS = 70  # The last of the last slice, since all would take longer than the timing.
# In seconds. A wait for OpenCL can end half a millisecond late, which only a long round makes up for.
SHORT_ROUND, LONG_ROUND = 0.005, 0.04


@dataclasses.dataclass
class Outcome:
    seconds: float
    result: Any  # An image's last rows, or a table's columns by name.
    first_launch: float = 0


def timed(run: Callable[[], Any], wait: Callable[[], Any], rounds: int,
          round_seconds: float = SHORT_ROUND) -> tuple[float, float]:
    """The seconds of the first run, and of one in the best round."""
    def round_of(count: int) -> float:
        wait()
        began = time.perf_counter()
        for _ in range(count):
            run()
        wait()
        return (time.perf_counter() - began) / count

    first, second = round_of(1), round_of(1)
    count = int(round_seconds / max(second, 125e-6))
    return first, min([second] + [round_of(max(count, 1)) for _ in range(rounds if second < 0.1 else 0)])


class Uploads:
    """Uploads each array once."""

    def __init__(self, upload: Callable[[Any], Any]) -> None:
        self._upload = upload
        self._known: dict[int, Any] = {}

    def __call__(self, arguments: Arguments) -> Arguments:
        for array in catalogue.input_images(arguments).values():
            if id(array) not in self._known:
                self._known[id(array)] = self._upload(array)
        return {key: self._known.get(id(value), value) for key, value in arguments.items()}


class Form:
    """Kernlight on one device, with or without the kernels that are only for CUDA."""

    def __init__(self, name: str, device: knl.Device, rounds: int, hides_tuned: bool = False) -> None:
        self.name, self.device, self._rounds, self._hides_tuned = name, device, rounds, hides_tuned
        self._uploaded = Uploads(lambda array: device.upload(array, array.ndim > 2 and array.shape[-1] == 4))
        self.compile_seconds: dict[str, float] = {}  # By the row's title.

    def job_for(self, row: Row) -> Job:
        blanks = {key: Blank(image.format, image.extent)
                  for key, image in self._uploaded(row.arguments).items() if isinstance(image, knl.Image)}
        return Job(self.device.selector, self._hides_tuned, row.operation, row.arguments | blanks)

    def run(self, row: Row) -> tuple[Outcome, int]:
        """Also gives the bytes that must be read and written."""
        kernel = operation_of(self.device, row.operation, self._hides_tuned)
        given = self._uploaded(row.arguments)
        outputs = catalogue.new_outputs(kernel, given)
        first, seconds = timed(kernel.call(**outputs | given).launch, self.device.wait, self._rounds,
                               LONG_ROUND if math.isfinite(row.most_in_opencl) else SHORT_ROUND)
        images = [each for each in (outputs | given).values() if isinstance(each, knl.Image)]
        moved = sum(numpy.dtype(dtype).itemsize * channels * int(numpy.prod(image.extent))
                    for image in images for dtype, channels in [knl.FORMATS[image.format]])
        output = next(iter(outputs.values()))
        result = output.read() if isinstance(output, knl.Table) else output.view(
            y=max(output.extent[1] - COMPARED_ROWS, 0), z=output.extent[2] - 1).download()
        return Outcome(seconds, result, self.compile_seconds[row.title] + first - seconds), moved

    @functools.cache
    def copy_seconds(self, moved: int) -> float:
        first, second = (self.device.image("r8", (max(moved // 2, 1),)) for _ in range(2))
        return timed(lambda: second.copy_from(first), self.device.wait, self._rounds)[1]


class Rival:
    def __init__(self, peer: Peer, rounds: int) -> None:
        self.peer, self._rounds = peer, rounds
        self._uploaded = Uploads(peer.upload)

    @staticmethod
    def job_for(row: Row) -> Job:
        """CuPy compiles for each window, which a corner of the image is enough for."""
        corners = {key: numpy.ascontiguousarray(image[(slice(32),) * image.ndim])
                   for key, image in catalogue.input_images(row.arguments).items()}
        return Job("CuPy", False, row.operation, row.arguments | corners)

    def run(self, row: Row) -> Outcome:
        twin, given = self.peer.twins[row.operation], self._uploaded(row.arguments)
        last: Any = None

        def once() -> None:
            nonlocal last
            last = twin(**given)

        seconds = timed(once, self.peer.wait, self._rounds)[1]
        if isinstance(last, dict):
            return Outcome(seconds, {name: self.peer.download(column) for name, column in last.items()})
        is_stack = last.ndim == 3 and last.shape[-1] != 4
        return Outcome(seconds, self.peer.download((last[-1] if is_stack else last)[-COMPARED_ROWS:]))
