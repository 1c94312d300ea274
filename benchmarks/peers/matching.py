"""The rows of resampling, convolution, registration and deconvolution."""
import ctypes
import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

import cupy
import cupyx.scipy.ndimage
import cupyx.scipy.signal
import numpy
import torch

from bench import PLANES, Bench, Contest, Peer, Pixels, Row, Shape, Way, as_tensor, image_contest
from npp import Npp, size_of

ZOOM = 0.75
LINEAR = 2  # NPPI_INTER_LINEAR
PSF_SIDE = 31
ITERATIONS = 20
DRIFT = 37, -21  # y and x


class Rectangle(ctypes.Structure):
    """NppiRect."""
    _fields_ = [(name, ctypes.c_int) for name in ("x", "y", "width", "height")]


def whole(image: cupy.ndarray) -> Rectangle:
    return Rectangle(0, 0, image.shape[1], image.shape[0])


def pointer(image: cupy.ndarray) -> ctypes.c_void_p:
    return ctypes.c_void_p(image.data.ptr)


def middle(image: cupy.ndarray) -> cupy.ndarray:
    return image[tuple(slice(side * 3 // 8, side * 5 // 8) for side in image.shape)]


def waves(bench: Bench, shape: Shape) -> list[Pixels]:
    """So smooth that a peer may place its pixels half a pixel off, and so rough that Kernlight may not."""
    sources = bench.noise(shape, "float32")
    y, x = (cupy.arange(side, dtype="float32") / 100 for side in shape)
    for source in sources:
        source.array[...] = 0.005 * source.array + 0.5 * cupy.sin(x) * cupy.cos(y)[:, None] + 0.5
    return sources


def contest(bench: Bench, sources: list[Pixels], shape: Shape, operation: str, arguments: dict[str, Any],
            reference: Callable[[cupy.ndarray], cupy.ndarray], peers: dict[str, Peer],
            further_bytes: int = 0) -> Contest:
    """Kernlight is held to the reference in doubles everywhere. Peers differ at the edges, and use floats."""
    results = [bench.empty(shape, "float32") for _ in sources]

    @functools.cache
    def expected(index: int) -> cupy.ndarray:
        return reference(sources[index].array.astype("float64"))

    def check(name: str, index: int, result: cupy.ndarray) -> bool:
        errors = abs(result - expected(index)) / expected(index).max()
        return bool(errors.max() <= 1e-5 if name == "Kernlight" else middle(errors).max() <= 0.02)

    return image_contest(bench.device.operation(operation), arguments, sources, results, peers, check,
                         further_bytes)


def resize(bench: Bench, shape: Shape) -> Contest:
    smaller = tuple(round(side * ZOOM) for side in shape)
    npp = Npp("nppig")

    def by_cupy(source: cupy.ndarray, _: Any = None) -> Any:
        return cupyx.scipy.ndimage.zoom(source, ZOOM, order=1, mode="nearest")

    return contest(bench, waves(bench, shape), smaller, "resize", {}, by_cupy, {
        "CuPy": by_cupy,
        "PyTorch": lambda source, _: torch.nn.functional.interpolate(
            as_tensor(source)[None, None], smaller, mode="bilinear", align_corners=True)[0, 0],
        "NPP": lambda source, result: npp("nppiResize_32f_C1R", source, size_of(source), whole(source),
                                          result, size_of(result), whole(result), LINEAR)})


def by_grid_sample(x: cupy.ndarray, y: cupy.ndarray) -> Peer:
    """Its grid is made beforehand."""
    height, width = x.shape
    grid = as_tensor(cupy.stack([x * (2 / (width - 1)) - 1, y * (2 / (height - 1)) - 1],
                                -1).astype("float32"))[None]
    return lambda source, _: torch.nn.functional.grid_sample(
        as_tensor(source)[None, None], grid, padding_mode="border", align_corners=True)[0, 0]


def affine(degrees: float, bench: Bench, shape: Shape) -> Contest:
    """A turn about the middle."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    y0, x0 = ((side - 1) / 2 for side in shape)
    a, b, c, d, e, f = matrix = [cos, -sin, x0 - cos * x0 + sin * y0, sin, cos, y0 - sin * x0 - cos * y0]
    rows = cupy.asarray([[e, d, f], [b, a, c]])
    y, x = cupy.indices(shape, "float32")
    npp = Npp("nppig")

    def by_cupy(source: cupy.ndarray, _: Any = None) -> Any:
        return cupyx.scipy.ndimage.affine_transform(source, rows, order=1, mode="nearest")

    return contest(bench, waves(bench, shape), shape, "affine", {"matrix": matrix}, by_cupy, {
        "CuPy": by_cupy,
        "PyTorch": by_grid_sample(a * x + b * y + c, d * x + e * y + f),
        "NPP, which leaves the corners out": lambda source, result: npp(
            "nppiWarpAffineBack_32f_C1R", pointer(source), size_of(source), source.strides[0], whole(source),
            result, whole(result), (ctypes.c_double * 6)(*matrix), LINEAR)})


def remap(with_cupy: bool, bench: Bench, shape: Shape) -> Contest:
    """A lens's distortion."""
    y, x = (axis - (side - 1) / 2 for axis, side in zip(cupy.indices(shape, "float32"), shape))
    scale = 1 - 0.1 * (x * x + y * y) / max(shape) ** 2
    both = cupy.stack([y * scale + (shape[0] - 1) / 2, x * scale + (shape[1] - 1) / 2]).astype("float32")
    map_y, map_x = both
    npp = Npp("nppig")

    def by_cupy(source: cupy.ndarray, _: Any = None) -> Any:
        return cupyx.scipy.ndimage.map_coordinates(source, both.astype(source.dtype, copy=False), order=1,
                                                   mode="nearest")

    peers: dict[str, Peer] = {"CuPy": by_cupy} if with_cupy else {
        "PyTorch": by_grid_sample(map_x, map_y),
        "NPP": lambda source, result: npp(
            "nppiRemap_32f_C1R", pointer(source), size_of(source), source.strides[0], whole(source),
            map_x, map_y, result, size_of(result), LINEAR)}
    maps = {"map_x": bench.device.wrap(map_x), "map_y": bench.device.wrap(map_y)}
    return contest(bench, waves(bench, shape), shape, "remap", maps, by_cupy, peers, both.nbytes)


def convolve(side: int, as_image: bool, bench: Bench, shape: Shape) -> Contest:
    weights = bench.empty((side, side), "float32")
    weights.array[...] = cupy.asarray(numpy.random.default_rng(0).random((side, side)))

    def reference(source: cupy.ndarray) -> Any:
        return cupyx.scipy.signal.fftconvolve(cupy.pad(source, side // 2, "edge"),
                                              weights.array.astype("float64"),
                                              "valid")

    given = {"weights": weights.image if as_image else cupy.asnumpy(weights.array).ravel()}
    return contest(bench, waves(bench, shape), shape, "convolve_image" if as_image else "convolve", given,
                   reference,
                   {"CuPy": lambda source, _: cupyx.scipy.signal.fftconvolve(source, weights.array, "same")})


def register(bench: Bench, shape: Shape) -> Contest:
    references = bench.noise(shape, "float32")
    sources = [bench.empty(shape, "float32") for _ in references]
    for source, reference in zip(sources, references):
        source.array[...] = cupy.roll(reference.array, (-DRIFT[0], -DRIFT[1]), (0, 1))
    kernel, table = bench.device.operation("register"), bench.device.table()
    calls = [kernel.call(src=source.image, reference=reference.image, result=table, method="phase")
             for source, reference in zip(sources, references)]

    def by_cupy(index: int) -> Any:
        product = cupy.fft.rfft2(references[index].array) * cupy.fft.rfft2(sources[index].array).conj()
        return cupy.fft.irfft2(product / abs(product), shape).argmax()

    ours = Way("Kernlight", lambda index: calls[index].launch(),
               lambda _, __: (table.read()["shift_y"][0], table.read()["shift_x"][0]) == DRIFT)
    theirs = Way("CuPy", by_cupy, lambda _, place: int(place) == DRIFT[0] * shape[1] + DRIFT[1] % shape[1])
    return Contest(ours, [theirs], len(sources), 2 * sources[0].array.nbytes)


def deconvolve(with_equal_transforms: bool, bench: Bench, shape: Shape) -> Contest:
    """CuPy wraps around, in transforms of that shape. Kernlight's are longer than its image, by the PSF."""
    own = tuple(side - (PSF_SIDE - 1) * with_equal_transforms for side in shape)
    corner = tuple(map(slice, own))
    psf, result = bench.empty((PSF_SIDE,) * 3, "float32"), bench.empty(own, "float32")
    psf.array[...] = cupy.exp(-((cupy.indices(psf.array.shape) - PSF_SIDE // 2) ** 2).sum(0) / 3)
    placed = cupy.pad(psf.array / psf.array.sum(), [(0, side - PSF_SIDE) for side in shape])
    spectrum = cupy.fft.rfftn(cupy.roll(placed, (-(PSF_SIDE // 2),) * 3, (0, 1, 2)))
    mirrored = spectrum.conj()
    wholes = [pixels.array + 1 for pixels in bench.noise(shape, "float32")]
    sources = [bench.empty(own, "float32") for _ in wholes]
    for source, data in zip(sources, wholes):
        source.array[...] = data[corner]

    def by_cupy(index: int) -> Any:
        estimate = cupy.ones(shape, "float32")
        for _ in range(ITERATIONS):
            ratio = wholes[index] / cupy.fft.irfftn(cupy.fft.rfftn(estimate) * spectrum, shape)
            estimate *= cupy.fft.irfftn(cupy.fft.rfftn(ratio) * mirrored, shape)
        return estimate[corner]

    def agrees(index: int, _: Any) -> bool:
        return bool(abs(middle(result.array) - middle(by_cupy(index))).max() < 1e-3)

    kernel = bench.device.operation("deconvolve")
    ours = Way("Kernlight", lambda index: kernel(src=sources[index].image, dst=result.image, psf=psf.image,
                                                 iterations=ITERATIONS), agrees)
    return Contest(ours, [Way("CuPy", by_cupy, agrees)], len(sources), 2 * result.array.nbytes)


def rows() -> Iterator[Row]:
    yield Row(f"matching: resize by {ZOOM}", PLANES, resize, 1.1)
    for degrees in 5, 30, 90:
        yield Row(f"matching: affine by {degrees} degrees", PLANES, functools.partial(affine, degrees), 1.1)
    yield Row("matching: remap beside CuPy", PLANES, functools.partial(remap, True), 1.2)
    yield Row("matching: remap beside the others", PLANES, functools.partial(remap, False), 1)
    yield Row("matching: convolve 31", PLANES, functools.partial(convolve, 31, False), 1.5)
    for side in 33, 35:  # On either side of its change to transforms.
        yield Row(f"matching: convolve_image {side}", PLANES[::2], functools.partial(convolve, side, True), 1)
    yield Row("matching: phase correlation", [(2048, 2048), (512, 512)], register, 1.2)
    volumes: list[Shape] = [(128, 512, 512), (128, 128, 128)]
    name = f"matching: {ITERATIONS} Richardson-Lucy steps"
    yield Row(f"{name}, equal transforms", volumes, functools.partial(deconvolve, True), 1.2)
    yield Row(f"{name}, equal images", volumes, functools.partial(deconvolve, False), 1.2,
              known_miss="Kernlight pads the image, so its transforms are 1.6 times as large")
