"""Fills the caches of compiled kernels in several processes, which is quicker than the threads of one."""
import concurrent.futures
import dataclasses
import functools
import importlib
import multiprocessing
import os
import time
from collections.abc import Callable
from typing import Any

import numpy

import knl
import twins


@dataclasses.dataclass
class Blank:
    """Stands for an image, whose pixels need not travel."""
    format: str
    extent: tuple[int, ...]


@dataclasses.dataclass
class Job:
    selector: str  # Of a device, or "CuPy".
    hides_tuned: bool
    operation: str
    arguments: dict[str, Any]

    def kind(self) -> tuple[str, bool, str]:
        return self.selector, self.hides_tuned, self.operation


def operation_of(device: knl.Device, name: str, hides_tuned: bool) -> knl.Kernel:
    os.environ["KERNLIGHT_HIDE_TUNED"] = "1" if hides_tuned else "0"
    return device.operation(name)


device_of = functools.cache(knl.Device)


def compile_in_cupy(job: Job) -> None:
    import cupy
    import cupyx.scipy.ndimage
    given = {key: cupy.asarray(value) if isinstance(value, numpy.ndarray) else value
             for key, value in job.arguments.items()}
    twins.array_twins(cupy, cupyx.scipy.ndimage)[job.operation](**given)


def seconds_for(job: Job) -> float:
    if job.selector == "CuPy":
        compile_in_cupy(job)
        return 0
    device = device_of(job.selector)
    kernel = operation_of(device, job.operation, job.hides_tuned)
    given = {key: device.image(value.format, value.extent) if isinstance(value, Blank) else value
             for key, value in job.arguments.items()}
    outputs = importlib.import_module("catalogue").new_outputs(kernel, given)
    began = time.perf_counter()
    kernel.prepare(**outputs | given)
    return time.perf_counter() - began


def turn_caches_off() -> None:
    os.environ.update(KERNLIGHT_CACHE_LIMIT_MB="0", CUDA_CACHE_DISABLE="1", POCL_KERNEL_CACHE="0")


def seconds_in(processes: int, jobs: list[Job], start: Callable[[], None] | None = None) -> list[float]:
    """An error comes up again when its row is run."""
    context = multiprocessing.get_context("spawn")
    with concurrent.futures.ProcessPoolExecutor(processes, context, start) as pool:
        # The recipes, which are last, take longest.
        futures = [pool.submit(seconds_for, job) for job in reversed(jobs)]
    return [0 if future.exception() else future.result() for future in reversed(futures)]


def compile_all(jobs: list[Job], limit: float) -> list[float]:
    """Gives the seconds that each took. One that passed the limit beside the others is timed again alone."""
    processes = max(len(os.sched_getaffinity(0)) * 3 // 4, 1)
    seconds = seconds_in(processes, jobs)
    # Jobs that differ only in their arguments compile much the same, so the slowest stands for them.
    slowest = {job.kind(): job for each, job in sorted(zip(seconds, jobs), key=lambda pair: pair[0])
               if each > limit and processes > 1}
    alone = dict(zip(slowest, seconds_in(1, list(slowest.values()), turn_caches_off)))
    return [alone.get(job.kind(), each) if each > limit else each for job, each in zip(jobs, seconds)]
