"""unpack and demosaic."""
import numpy as np
import pytest
from scipy import ndimage

from operations import GREY, assert_close, assert_equal, noise, refused

BITS = {"Mono10p": 10, "Mono12p": 12, "Mono12Packed": 12}


def pack(pixels, packing):
    """The bytes of each row."""
    places = np.broadcast_to(np.arange(BITS[packing]), pixels.shape + (BITS[packing],)).copy()
    if packing == "Mono12Packed":
        places[..., 0::2, :] = np.roll(np.arange(12), -4)
    bits = (pixels[..., None] >> places & 1).reshape(pixels.shape[:-1] + (-1,))
    return np.packbits(bits, axis=-1, bitorder="little")


@pytest.mark.parametrize("packing, data, pixels", [
    ("Mono10p", [0xFF, 0x03, 0x50, 0x95, 0xAA], [0x3FF, 0x000, 0x155, 0x2AA]),
    ("Mono12p", [0xBC, 0x3A, 0x12], [0xABC, 0x123]),
    ("Mono12Packed", [0xAB, 0x3C, 0x12], [0xABC, 0x123]),
    ("Mono10Packed", [0xAA, 0x13, 0x49], [0x2AB, 0x125]),
])
def test_unpack_follows_the_published_layouts(run, packing, data, pixels):
    assert_equal(run("unpack", src=np.uint8([data]), packing=packing), np.uint16([pixels]))


@pytest.mark.parametrize("packing", BITS)
@pytest.mark.parametrize("shape", [(1, 1), (5, 7), (2, 3, 1025)])
def test_unpack_takes_rows_padded_rows_and_whole_frames(run, packing, shape):
    pixels = noise(np.uint16, shape, 0, 2 ** BITS[packing] - 1)
    height, width = shape[-2:]
    rows = pack(pixels, packing)
    assert_equal(run("unpack", src=rows, packing=packing), pixels)
    padded = np.concatenate([rows, np.full(shape[:-1] + (7,), 255, np.uint8)], axis=-1)
    assert_equal(run("unpack", src=padded, packing=packing, width=width), pixels)
    stream = pack(pixels.reshape(shape[:-2] + (1, -1)), packing)
    assert_equal(run("unpack", src=stream, packing=packing, width=width, height=height), pixels)


def test_unpack_refuses_too_few_bytes_and_other_formats(run):
    data = np.zeros((1, 15), np.uint8)
    with refused("hold 10 pixels of Mono12p, not 4x3"):
        run("unpack", src=data, packing="Mono12p", width=4, height=3)
    with refused("hold 0 pixels"):
        run("unpack", src=data[:, :1], packing="Mono12p")
    with refused("'height'", "'width'"):
        run("unpack", src=data, packing="Mono12p", height=2)
    with refused("'src'", "r8"):
        run("unpack", src=data.astype(np.uint16), packing="Mono12p")
    with refused("'dst' is r8"):
        run("unpack", src=data, dst=np.zeros((1, 10), np.uint8), packing="Mono12p")


def colour_masks(pattern, shape):
    y, x = np.indices(shape)
    letters = np.array(list(pattern))[y % 2 * 2 + x % 2]
    return [letters == colour for colour in "RGB"]


def filtered(plane, weights):
    return ndimage.convolve(plane.astype(float), np.array(weights, float), mode="mirror")


def bilinear(mosaic, pattern):
    square, cross = np.outer([1, 2, 1], [1, 2, 1]), [[0, 1, 0], [1, 4, 1], [0, 1, 0]]
    masks = colour_masks(pattern, mosaic.shape)
    return [filtered(mosaic * mask, weights) / 4 for mask, weights in zip(masks, [square, cross, square])]


def malvar(mosaic, pattern):
    def by(*upper_rows, turned=False):
        weights = np.array([row + row[1::-1] for row in upper_rows + upper_rows[1::-1]]) / 8
        return filtered(mosaic, weights.T if turned else weights)

    in_row = [0, 0, 0.5], [0, -1, 0], [-1, 4, 5]
    opposite = by([0, 0, -1.5], [0, 2, 0], [-1.5, 0, 6])
    red, green, blue = colour_masks(pattern, mosaic.shape)

    def channel(own, other):
        conditions = [own, other, np.broadcast_to(own.any(axis=1, keepdims=True), own.shape)]
        return np.select(conditions, [mosaic, opposite, by(*in_row)], by(*in_row, turned=True))

    return [channel(red, blue), np.where(green, mosaic, by([0, 0, -1], [0, 0, 2], [-1, 2, 4])),
            channel(blue, red)]


@pytest.mark.parametrize("pattern", ["RGGB", "GRBG", "GBRG", "BGGR"])
@pytest.mark.parametrize("method", [bilinear, malvar])
@pytest.mark.parametrize("dtype, shape", list(zip(GREY, [(2, 2), (7, 66), (3, 5), (8, 9)])))
def test_demosaic_agrees_with_its_filters(run, pattern, method, dtype, shape):
    mosaic = noise(dtype, shape)
    out, opaque = (dtype, np.iinfo(dtype).max) if np.dtype(dtype).kind == "u" else (np.float32, 1)
    expected = np.dstack(method(mosaic, pattern) + [np.full(shape, opaque)])
    assert_close(run("demosaic", src=mosaic, pattern=pattern, method=method.__name__), expected, out)


def test_demosaic_takes_stacks_and_single_pixels_but_no_wide_values(run):
    stack = noise(np.uint16, (2, 5, 7))
    slices = [run("demosaic", src=plane, pattern="GRBG") for plane in stack]
    assert_equal(run("demosaic", src=stack, pattern="GRBG"), np.stack(slices))
    assert_equal(run("demosaic", src=np.uint8([[9]]), pattern="RGGB"), np.uint8([[[9, 9, 9, 255]]]))
    with refused("'src' is r32u", "r32f"):
        run("demosaic", src=np.uint32([[9]]), pattern="RGGB")
