import numpy as np
import pytest
from skimage.filters import threshold_local

from measuring import CAMERA_TYPES, SHAPES, image_of, kernel, layouts, noise, refused


def otsu(pixels):
    """By the definition: the split that leaves the least variance within the classes."""
    if pixels.itemsize <= 2:
        centres, counts = np.unique(pixels.astype(np.float64), return_counts=True)
    else:
        finite = pixels[np.isfinite(pixels)]
        counts, edges = np.histogram(finite, 256, (float(finite.min()), float(finite.max())))
        centres = ((edges[:-1].astype(np.float64) + edges[1:]) / 2)[counts > 0]
        counts = counts[counts > 0]

    def spread(part):
        return (counts[part] * (centres[part] - np.average(centres[part], weights=counts[part])) ** 2).sum()

    return centres[np.argmin([spread(slice(n)) + spread(slice(n, None)) for n in range(1, len(centres))])]


def found(device, pixels, **parameters):
    table = device.table()
    mask = image_of(device, "threshold", pixels, result=table, **parameters)
    return mask, table.read()["level"][0]


@pytest.mark.parametrize("dtype", CAMERA_TYPES + [np.uint32])
def test_otsus_level_parts_two_classes_best(device, dtype):
    shape = (3, 61, 47)
    pixels = np.where(noise(np.uint8, shape) < 80, noise(dtype, shape, 90, 250), noise(dtype, shape, 0, 120))
    pixels = pixels * dtype(9) - dtype(1000) if dtype == np.int16 else pixels
    mask, level = found(device, pixels)
    assert level == otsu(pixels)
    np.testing.assert_array_equal(mask, np.where(pixels > level, 255, 0))
    assert mask.dtype == np.uint8
    np.testing.assert_array_equal(image_of(device, "threshold", pixels), mask)


def test_otsus_level_among_16_bits_is_exact_however_many_blocks_might_win(device):
    random = np.random.default_rng(3)
    values = np.arange(0, 65536, 31)
    long_tails = 32768 + 900 * random.standard_t(2, 3000)
    wide_gap = np.concatenate([values // 9, 65535 - values // 9, values[::50]])
    skewed = [random.gamma(shape, scale, 2000) for shape in (0.3, 5) for scale in (30, 4000)]
    # Each split of these is nearly as good as the best.
    shares = np.linspace(0.05, 0.95, 1500)
    plateau = 32768 + 4000 * (2 * shares - 1) / np.sqrt(shares * (1 - shares))
    plateau = np.concatenate([np.full(79, 32768 - 34871), plateau, np.full(79, 32768 + 34871)]) / 2 + 16384
    for pixels in (values, long_tails, wide_gap, plateau, *skewed, values // 200 + 500,
                   [0, 65535], [255, 256], [300] * 99 + [301, 60000]):
        pixels = np.uint16(np.clip(pixels, 0, 65535))
        assert found(device, pixels)[1] == otsu(pixels)


def test_otsus_level_is_found_at_any_size_and_address(device):
    for shape in SHAPES[1:]:
        # So many in one block, with such low bytes, would overflow a counter that is emptied too late.
        pixels = np.where(noise(np.uint8, shape) < 240, 255, noise(np.uint16, shape, 250, 1100))
        pixels.flat[-1] = 700
        for image in layouts(device, pixels):
            assert found(device, image)[1] == otsu(pixels)


def test_otsus_level_on_real_cells(device, cells):
    assert found(device, cells)[1] == otsu(cells)


@pytest.mark.parametrize("value", [np.uint8(255), np.uint16(7), np.float32(0.1), np.float32(1e30),
                                   np.float32(np.nan)])
def test_an_image_of_one_value_gives_an_empty_mask(device, value):
    assert not found(device, np.full((9, 9), value))[0].any()


def test_otsu_leaves_nan_and_infinities_out(device):
    pixels = np.array([1, 2, np.nan, 8, np.inf, 9, -np.inf], np.float32)
    mask, level = found(device, pixels)
    assert level == otsu(pixels) and list(mask.ravel()) == [0, 0, 0, 255, 255, 255, 0]


@pytest.mark.parametrize("pixels, level, expected", [
    (np.array([99, 100, 101], np.uint8), 100, [0, 0, 255]),
    (np.array([65533, 65534, 65535], np.uint16), 65534.9999, [0, 0, 255]),
    (np.array([-6, -5, -4], np.int16), -5.5, [0, 255, 255]),
    (np.array([0.1, 0.10000001, np.nan], np.float32), 0.1, [0, 255, 0]),
    (np.array([2**31, 2**31 + 1, 0], np.uint32), 2**31, [0, 255, 0])])
def test_only_pixels_above_a_given_level_are_set(device, pixels, level, expected):
    mask, used = found(device, pixels, level=level)
    assert (list(mask.ravel()), used) == (expected, level)


def test_the_mask_can_replace_its_source(device):
    pixels = noise(np.uint8, (33, 70))
    for image in layouts(device, pixels):
        kernel(device, "threshold")(src=image, dst=image)
        np.testing.assert_array_equal(image.download(), np.where(pixels > otsu(pixels), 255, 0))


def test_a_level_of_nan_is_refused(device):
    with refused("threshold: 'level' must be finite"):
        image_of(device, "threshold", noise(np.uint8, (4, 4)), level=np.nan)


@pytest.mark.parametrize("method", ["gaussian", "mean"])
def test_a_local_threshold_matches_scikit_image(device, method):
    for shape, size, size_z, offset in ((1, 1), 3, 1, -1), ((2, 40, 35), 51, 1, 0), ((9, 60, 71), 15, 5, 300):
        pixels = noise(np.uint16, shape)
        block = (size_z, size, size)[-len(shape):]
        levels = threshold_local(pixels.astype(float), block, method, -offset, "nearest")
        mask = image_of(device, "local_threshold", pixels, size=size, size_z=size_z, offset=offset,
                        method=method)
        clear = abs(pixels - levels) > 0.5
        np.testing.assert_array_equal(mask[clear], (pixels > levels)[clear] * 255)


def test_a_flat_area_is_below_its_local_threshold_and_an_even_size_is_refused(device):
    for value in 0, 1, 777, 4095, 54321:
        flat = np.full((3, 9, 9), value, np.uint16)
        for size, size_z in (3, 1), (51, 1), (301, 1), (15, 5):
            assert not image_of(device, "local_threshold", flat, size=size, size_z=size_z).any()
    with refused("local_threshold: 'size' must be odd"):
        image_of(device, "local_threshold", noise(np.uint16, (9, 9)), size=4)
