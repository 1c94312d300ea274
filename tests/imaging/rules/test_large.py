"""Images of more than 2^31 pixels, and sides longer than a grid's."""
import numpy as np
import pytest

import knl
from operations import assert_close, assert_equal, noise, outputs_for

pytestmark = pytest.mark.huge

SIDE = 49200  # A multiple of 60.
TAIL = noise(np.uint8, (120, 120), 1, 255)


def corner(image, width, height):
    return image.view(image.extent[0] - width, image.extent[1] - height).download()


def test_a_huge_image_starts_as_zeros_and_is_filled_and_copied_to_its_end(gpu):
    image, copy = (gpu.image("r8", (2 * SIDE + 1, SIDE + 1)) for _ in range(2))
    assert not corner(image, 120, 120).any()
    image.fill(7)
    knl.call("image_copy", copy, 0, image)
    assert (corner(copy, 120, 120) == 7).all()
    image.fill(8)
    knl.call("image_copy", copy.view(1), 0, image.view(1))
    assert (corner(copy, 120, 120) == 8).all()
    assert (copy.view(0, SIDE, 0, 2, 1).download() == [7, 8]).all()


@pytest.mark.parametrize("name, arguments, scale", [
    ("flat_field", dict(flat=None, scale=3), 1), ("hot_pixels", dict(threshold=20), 1),
    ("unpack", dict(packing="Mono12p"), 2 / 3), ("demosaic", dict(pattern="RGGB"), 1),
    ("running_mean", {}, 1), ("convert", dict(format="r16"), 1), ("colorize", dict(low=0), 1),
    ("crop", dict(x=1, y=1), 1), ("transpose", {}, 1), ("bin", {}, 1 / 2),
    ("resize", dict(zoom=0.5, grid_mode=1), 1 / 2), ("affine", dict(matrix=[1, 0, 0.5, 0, 1, -0.25]), 1),
])
def test_the_far_corner_of_a_huge_image_is_as_in_a_small_one(gpu, operation, name, arguments, scale):
    def result(side):
        src = gpu.image("r8", (side, side))
        src.view(side - 120, side - 120).upload(TAIL)
        given = {"src": src} | {key: src if value is None else value for key, value in arguments.items()}
        outputs = outputs_for(operation(name), given)
        operation(name)(**given, **outputs)
        return corner(*outputs.values(), int(100 * scale), int(100 * scale))

    assert_equal(result(SIDE), result(120))


def test_a_huge_flat_field_and_formula_see_every_pixel(gpu, operation):
    flat, dst = gpu.image("r8", (SIDE, SIDE)), gpu.image("r16", (SIDE, SIDE))
    operation("formula")(a=flat, dst=flat, expr="y < height * 0.75 ? 10 : 250")
    operation("flat_field")(src=flat, flat=flat, dst=dst)
    assert (corner(dst, 9, 9) == 70).all()


def test_huge_planes_are_merged_split_and_unmixed_to_the_far_corner(gpu, operation):
    plane, colour = gpu.image("r8", (SIDE, SIDE)), gpu.image("rgba8", (SIDE, SIDE))
    plane.view(SIDE - 120, SIDE - 120).upload(TAIL)
    operation("merge")(green=plane, dst=colour)
    assert_equal(corner(colour, 120, 120), np.stack([0 * TAIL, TAIL, 0 * TAIL, 0 * TAIL + 255], -1))

    red, green, blue = (gpu.image("r8", (SIDE, SIDE)) for _ in range(3))
    red.fill(9)
    operation("split")(src=colour, red=red, green=green, blue=blue)
    assert_equal(corner(green, 120, 120), TAIL)
    assert not corner(red, 120, 120).any()

    blue.fill(200)
    oxy, deoxy = (gpu.image("r32f", (SIDE, SIDE)) for _ in range(2))
    operation("oxy_deoxy")(red=blue, green=green, blue=blue, red_reference=blue, green_reference=blue,
                           blue_reference=blue, oxy=oxy, deoxy=deoxy, matrix=[1, 2, 3, 4, 5, 6])
    assert_close(corner(oxy, 120, 120), -2 * np.log10(TAIL / 200), np.float32)
    assert_close(corner(deoxy, 120, 120), -5 * np.log10(TAIL / 200), np.float32)


@pytest.mark.parametrize("extent", [(2**31 - 1, 1, 1), (1, 2**27 + 1, 1), (3, 2, 70001)])
def test_the_longest_sides_are_turned_and_flipped_to_their_ends(gpu, operation, extent):
    width, height, depth = extent
    src, turned = gpu.image("r8", extent), gpu.image("r8", (height, width, depth))
    src.view(width - 1, height - 1, depth - 1).fill(9)
    operation("transpose")(src=src, dst=turned)
    assert turned.view(height - 1, width - 1, depth - 1).download() == 9
    operation("flip")(src=src, dst=src, axis="xy")
    assert src.view(0, 0, depth - 1, 1, 1).download() == 9
