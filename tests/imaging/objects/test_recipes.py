import json

import numpy as np
import pytest
from scipy import ndimage, spatial

import scenes


def overlaps(labels, truth):
    """For each true object, its intersection over union with the label that covers most of it."""
    shared = np.zeros((truth.max() + 1, labels.max() + 1))
    np.add.at(shared, (truth, labels), 1)
    return (shared / (shared.sum(0) + shared.sum(1)[:, None] - shared))[1:, 1:].max(1)


@pytest.mark.parametrize("radius, photons", [
    pytest.param(15, 400, id="usual"), (9, 400), (40, 400), (15, 25), (25, 20000)])
def test_each_nucleus_is_found_once(run_with_table, radius, photons):
    image, truth = scenes.nuclei((18 * radius, 24 * radius), radius, photons)
    labels, table = run_with_table("nuclei", src=image)
    assert table["count"] == labels.max() == truth.max() == 16
    assert overlaps(labels, truth).min() > 0.7


@pytest.mark.parametrize("recipe", ["nuclei", "spots"])
def test_an_empty_field_has_nothing(run_with_table, recipe):
    slope = np.linspace(50, 200, 300) * np.ones((200, 1))
    for image in scenes.photographed(slope, np.random.default_rng(0)), np.full((50, 60), 3000, np.uint16):
        assert not run_with_table(recipe, src=image)[0].any()


def test_a_loop_of_frames_allocates_nothing(device, operation, side):
    src = device.upload(scenes.nuclei((side, side), 15)[0])
    arguments, used = dict(src=src, dst=device.image("r32u", src.extent), result=device.table()), []
    for _ in range(5):
        operation("nuclei")(**arguments)
        used.append(device.memory_use()[0])  # A block that was given up still counts here.
        device.wait()
    assert used[-1] == device.memory_use()[0] <= used[2]


def test_nuclei_above_one_another_are_told_apart_in_a_volume(run_with_table):
    z, y, x = np.ogrid[:40, :60, :60]
    balls = [(2 * (z - centre)) ** 2 + (y - 30) ** 2 + (x - 28) ** 2 < 15 ** 2 for centre in (13, 26)]
    image = scenes.photographed(20 + 300 * (balls[0] | balls[1]), np.random.default_rng(0))
    labels, table = run_with_table("nuclei", src=image, dimensions=3, spacing=[1, 1, 2])
    assert table["count"] == 2 and overlaps(labels, np.where(balls[1], 2, balls[0])).min() > 0.85


def test_two_fused_pairs_of_real_nuclei_are_split_and_no_other(run_with_table, cells):
    labels, table = run_with_table("nuclei", src=cells[0])
    assert ndimage.label(labels)[1] == 23 and table["count"] == 25
    # scikit-image's watershed finds 26, as it cuts this oval nucleus at the top border in two.
    assert labels[6, 252] == labels[13, 269] > 0
    assert run_with_table("nuclei", src=cells[0], border="drop")[1]["count"] == 22


@pytest.mark.parametrize("shape, sigma, arguments", [
    ((200, 250), 1.5, {}), ((200, 250), 2.2, {}), ((200, 250), 3, dict(sigma=3)),
    ((45, 64, 64), 1.5, dict(sigma_z=1.5))])
def test_each_spot_is_found_once_at_its_place(run_with_table, shape, sigma, arguments):
    image, centres = scenes.spots(shape, sigma)
    labels, table = run_with_table("spots", src=image, **arguments)
    found = np.transpose([table["slice"], table["centroid_y"], table["centroid_x"]][-len(shape):])
    assert len(found) == len(centres) == np.count_nonzero(labels)
    assert spatial.KDTree(found).query(centres)[0].max() < 1.3


@pytest.mark.parametrize("sigma, pitch", [(1.5, 9), (1.5, 12), (4, 27)])
def test_a_grid_of_spots_is_not_taken_for_noise(run_with_table, sigma, pitch):
    random = np.random.default_rng(0)
    y, x = np.ogrid[:150, :200]
    corners = np.argwhere(np.ones((150 // pitch, 200 // pitch)))
    centres = (corners + 0.5) * pitch + random.uniform(-1, 1, corners.shape)
    light = 100 + sum(2000 * np.exp(-((y - row) ** 2 + (x - column) ** 2) / (2 * sigma ** 2))
                      for row, column in centres)
    labels = run_with_table("spots", src=np.uint16(random.poisson(light)), sigma=sigma)[0]
    assert np.count_nonzero(labels) == len(centres)
    assert spatial.KDTree(np.argwhere(labels)).query(centres)[0].max() < 1.3


@pytest.mark.parametrize("sigma", [1.5, 6])
def test_noise_has_no_spots(run_with_table, sigma):
    noise = np.uint16(np.random.default_rng(0).poisson(100, (150, 200)))
    assert not run_with_table("spots", src=noise, sigma=sigma)[0].any()


def test_four_real_beads_are_found_in_their_volume(run_with_table, lab):
    volume = lab("Bead_Image1_crop.tif")
    smooth = ndimage.gaussian_filter(volume.astype(float), 2)
    centres = np.argwhere((smooth == ndimage.maximum_filter(smooth, 7)) & (smooth > 8))
    labels = run_with_table("spots", src=volume.astype(np.uint16), sigma=4, sigma_z=3)[0]
    assert np.count_nonzero(labels) == len(centres) == 4
    assert spatial.KDTree(np.argwhere(labels)).query(centres)[0].max() < 2


def test_a_recipe_is_a_step_that_measures_another_channel(device):
    image, truth = scenes.nuclei((180, 180), 15)
    chain = device.chain(json.dumps({
        "version": 1,
        "parameters": [{"name": "stain", "kind": "input"}, {"name": "signal", "kind": "input"},
                       {"name": "count", "kind": "table"}, {"name": "result", "kind": "table"}],
        "steps": [
            {"operation": "nuclei", "arguments": {"src": "stain", "dst": "labels", "result": "count"}},
            {"operation": "regions",
             "arguments": {"src": "signal", "labels": "labels", "result": "result"}}]}))
    signal, table = np.uint16(ndimage.grey_dilation(truth, 3) * 1000), device.table()
    chain(stain=device.upload(image), signal=device.upload(signal), count=device.table(), result=table)
    assert sorted((table.read()["mean"] / 1000).round()) == list(range(1, truth.max() + 1))
