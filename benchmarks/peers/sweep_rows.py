"""The rows of the sweep: the targets, and every operation of the catalogue at each size of its window.

An operation takes the arguments that tests/imaging/rules gives it, with larger images. So a new one needs no
edit here.
"""
import dataclasses
import functools
import importlib
import math
from collections.abc import Iterator
from typing import Any

import numpy
import scipy.ndimage

import knl

catalogue: Any = importlib.import_module("catalogue")
self_description: Any = importlib.import_module("self_description")

Shape = tuple[int, ...]  # As NumPy has it: the width is last.
Arguments = dict[str, Any]

# The first of these that an operation has is swept.
SIZE_PARAMETERS = ["size", "sigma", "bins", "distance"]
TILE = 1021


@dataclasses.dataclass
class Row:
    title: str
    operation: str
    arguments: Arguments
    follows_a_size: bool = False  # The row before has the next smaller one.
    is_swept: bool = False
    times_faster: float = 1  # Than the fastest peer.
    most_copies: float = math.inf
    known_copies: float = 0  # Up to so many are a known miss.
    most_in_opencl: float = math.inf  # Times the time in CUDA.
    has_many_kernels: bool = False


def repeated(tile: Any, shape: Shape) -> Any:
    for axis, side in enumerate(shape):
        tile = tile.take(numpy.arange(side) % tile.shape[axis], axis)
    return tile


@functools.cache
def noise(dtype: str, shape: Shape, low: int = 0, high: int = 0) -> Any:
    """By default over an integer's whole range, and for floats up to 1."""
    values = numpy.random.default_rng(low).random([min(side, TILE) for side in shape], "float32")
    top = high or (1 if dtype == "float32" else numpy.iinfo(dtype).max)
    return repeated((low + values * (top - low)).astype(dtype), shape)


@functools.cache
def blobs(shape: Shape) -> Any:
    """Labelled objects with holes, over half of the image."""
    field = scipy.ndimage.gaussian_filter(noise("float32", (TILE, TILE)), 6)
    return repeated(scipy.ndimage.label(field > numpy.median(field))[0].astype("uint16"), shape)


def spots(sigma: float, side: int) -> Any:
    """A grid of Gaussian spots that lie well apart, of which the first is the brightest."""
    spacing = max(round(16 * sigma), 64)
    apart = (numpy.indices((spacing, spacing)) - spacing / 2 + 0.3) / sigma
    spot = 9000 * numpy.exp(-(apart ** 2).sum(0) / 2)
    image = repeated(spot.astype("uint16") + noise("uint16", spot.shape, 100, 120), (side, side))
    image[:spacing, :spacing] *= 2
    return image


def enlarged(image: Any, side: int) -> Any:
    """One slice, in place of an image of the rules' size. Any other array stays as it is."""
    if image.shape[1:3] != catalogue.SHAPE[1:]:
        return image
    if image is catalogue.SPECKS:
        return blobs((side, side))
    if image is catalogue.FRAME or image is catalogue.OTHER:
        return noise("uint16", (side, side), *((100, 900) if image is catalogue.OTHER else ()))
    return repeated(image[0], (side, side))


def sizes_of(name: str, parameter: str, side: int) -> list[float]:
    """Each is about twice the one before."""
    kernel = catalogue.KERNELS[name]
    index = list(kernel.parameters()).index(parameter)
    _, _, kind, flags, _ = knl.get("parameter_info", kernel, index)
    has_range = flags & knl.CONSTANTS["PARAMETER_FLAG_HAS_RANGE"]
    least, most = knl.get("parameter_values", kernel, index)[1:] if has_range else (0, math.inf)
    if kind in (knl.CONSTANTS["TYPE_F32"], knl.CONSTANTS["TYPE_F64"]):
        most, doubling = min(most, side / 8), [2.0 ** power for power in range(-1, 20)]
    else:
        most, doubling = min(most, (side // 2 - 1) | 1), [2 ** power + 1 for power in range(1, 20)]
    return [size for size in doubling if least <= size < most] + [most]


def catalogue_rows(side: int) -> Iterator[Row]:
    # Where the rules' case would leave next to nothing to do.
    changed: dict[str, Arguments] = {
        "resize": {"width": side * 3 // 4, "height": side * 3 // 4},
        "project": {"src": noise("uint16", (16, side // 4, side // 4))}}
    images: dict[int, Any] = {}
    for name, case in catalogue.CASES.items():
        for image in catalogue.input_images(case).values():
            images[id(image)] = images[id(image)] if id(image) in images else enlarged(image, side)
        arguments = {key: images.get(id(value), value) for key, value in case.items()} | changed.get(name, {})
        kernel = catalogue.KERNELS[name]
        numbers = [key for key, each in kernel.parameters().items() if each["kind"] == "number"]
        swept = next((key for key in SIZE_PARAMETERS if key in numbers), None)
        group = self_description.group(kernel)
        if swept is None or group == "Recipes":
            yield Row(name, name, arguments, has_many_kernels=group in ("Recipes", "Matching"))
            continue
        for step, size in enumerate(sizes_of(name, swept, side)):
            given = arguments | {swept: size} | ({"src": spots(size, side)} if name == "peaks" else {})
            yield Row(f"{name} {swept}={size:g}", name, given, step > 0, is_swept=True)


def target_rows(plane: Shape, volume: Shape) -> Iterator[Row]:
    def row(name: str, dtype: str, shape: Shape, musts: dict[str, Any], **given: Any) -> Row:
        words = [name, *(f"{key}={value}" for key, value in given.items() if key not in ("low", "high"))]
        title = f"target: {' '.join(words)}, {dtype} {'x'.join(map(str, reversed(shape)))}"
        return Row(title, name, {"src": noise(dtype, shape), **given}, **musts)

    twice = {"most_in_opencl": 2}
    yield row("convert", "uint16", plane, twice, format="r32f", scale=0.5)
    yield row("gaussian", "float32", plane, twice, sigma=2)
    yield row("sobel", "float32", plane, twice)
    yield row("median", "uint16", plane, twice, size=3)
    yield row("median", "uint16", plane, {"most_in_opencl": 3}, size=5)
    yield row("dilate", "uint16", plane, twice, size=5)
    yield row("top_hat", "uint16", plane, twice, size=15)
    yield row("histogram", "uint16", plane, twice, bins=256, low=0, high=65536)
    yield row("statistics", "float32", plane, twice)
    yield row("gaussian", "float32", volume, twice, sigma=2, sigma_z=2)
    yield row("project", "float32", volume, twice, mode="max")
    for sigma in 20, 50:
        yield row("gaussian", "float32", plane, {"times_faster": 5}, sigma=sigma)
    yield row("box", "uint16", plane, {"times_faster": 5}, size=201)
    yield row("hot_pixels", "uint16", plane, {"most_copies": 2}, threshold=20000)
    yield row("demosaic", "uint8", plane, {"most_copies": 2}, pattern="RGGB")
    yield row("threshold", "uint16", plane, {"most_copies": 3, "known_copies": 3.3})
    yield row("percentiles", "uint16", plane, {"most_copies": 3}, percents=[1, 99])
