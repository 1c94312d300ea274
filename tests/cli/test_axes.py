"""Channels that a chain names, and projections over time."""
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

REDUCE = {"max": np.max, "min": np.min, "mean": np.mean, "sum": np.sum}


@pytest.fixture
def series(cli):
    """Its axes are (time, z, y, x, channel). Three or four channels would be colours."""
    return cli.save("a.tif", (6, 3, 6, 7, 5)).astype(float)


def segment(cli, **channels):
    """Measures `signal` where `nuclei` is bright, and gives their difference."""
    cli.chain("seg.json", {"nuclei": "input", "signal": "input", "result": "table", "dst": "output"},
              ("formula", {"a": "nuclei", "dst": {"image": "mask", "format": "r32u"}, "expr": "a > 2000"}),
              ("regions", {"src": "signal", "labels": "mask", "result": "result", "dimensions": 3}),
              ("formula", {"a": "signal", "b": "nuclei", "dst": "dst", "expr": "a - b"}), channels=channels)


def means(series, nuclei, signal):
    return [frame[..., signal][frame[..., nuclei] > 2000].mean() for frame in series]


@pytest.mark.on_gpu
def test_a_chain_takes_its_channels_of_one_file_once_for_each_time_point(cli, series):
    segment(cli, nuclei=0, signal=2)
    rows = cli.rows(cli("run seg.json nuclei=a.tif dst=b.npy"))
    assert [row["time"] for row in rows] == [0, 1, 2, 3, 4, 5] and "channel" not in rows[0]
    assert_allclose([row["mean"] for row in rows], means(series, 0, 2))
    assert_array_equal(np.load("b.npy").squeeze(), series[..., 2] - series[..., 0])
    assert cli.rows(cli("run seg.json signal=a.tif")) == rows
    assert cli.rows(cli("run seg.json nuclei=a.tif --channel 1", note="--channel has no effect")) == rows
    assert "channel 2 of the source" in cli("ops seg.json")


def test_each_file_of_a_batch_is_the_source_of_its_channels(cli):
    stacks = [cli.save(f"in/{number}.tif", (2, 3, 6, 7, count)) for number, count in enumerate((5, 2, 5))]
    segment(cli, nuclei=0, signal=2)
    done = cli.start("run seg.json nuclei=in/*.tif result=all.csv")
    assert done.returncode == 1 and "'signal': 'in/1.tif' has no channel '2'" in done.stderr
    rows = cli.rows(Path("all.csv").read_text())
    assert_allclose([row["mean"] for row in rows], means(stacks[0], 0, 2) + means(stacks[2], 0, 2))
    assert "channel" not in rows[0]


def test_an_input_with_its_own_file_takes_its_channel_of_that(cli, series):
    segment(cli, nuclei=0, signal=2)
    other = cli.save("other.tif", (6, 3, 6, 7, 5))
    single = cli.save("single.tif", (3, 6, 7))
    cases = {"other.tif": other[..., 2], "c1:other.tif": other[..., 1], "single.tif": single}
    for given, expected in cases.items():
        cli(f"run seg.json nuclei=a.tif signal={given} dst=b.npy")
        assert_array_equal(np.load("b.npy").squeeze(), expected - series[..., 0])
    cli.refuses("run seg.json nuclei=single.tif", "'signal'", "there is only 0")


def test_a_chain_finds_a_channel_by_its_name(cli):
    tifffile = pytest.importorskip("tifffile")
    pixels = cli.random.integers(0, 4096, (2, 6, 7), dtype=np.uint16)
    tifffile.imwrite("a.ome.tif", pixels, metadata={"axes": "CYX", "Channel": {"Name": ["GFP", "DAPI"]}})
    segment(cli, nuclei="DAPI", signal="GFP")
    row, = cli.rows(cli("run seg.json nuclei=a.ome.tif"))
    assert_allclose(row["mean"], pixels[0][pixels[1] > 2000].mean())


def test_the_channel_column_is_that_of_the_measured_input(cli):
    pixels = cli.save("a.tif", (1, 6, 7, 5))
    pixels[..., 0] = 1
    cli.save("a.tif", pixels)
    row, = cli.rows(cli("run regions labels=c0:a.tif src=c2:a.tif"))
    assert (row["channel"], row["mean"]) == (2, pytest.approx(pixels[..., 2].mean()))
    rows = cli.rows(cli("run regions labels=c0:a*.tif src=a.tif"))
    assert_allclose([(row["channel"], row["mean"]) for row in rows], list(enumerate(pixels.mean((0, 1, 2)))))


@pytest.mark.on_gpu
@pytest.mark.parametrize("mode, option", [
    ("max", ""), ("min", "--each-slice"), ("mean", ""), ("sum", "--each-slice")])
def test_time_is_projected_for_each_channel_and_slice(cli, series, mode, option):
    cli(f"run project src=a.tif dst=b.tif axis=time mode={mode} {option}")
    info = cli.info("b.tif")
    assert (info["time_points"], info["depth"], info["channels"]) == (1, 3, 5)
    assert_allclose(cli.load("b.tif"), REDUCE[mode](series, axis=0), rtol=1e-6)


def test_a_projection_over_time_starts_afresh_for_each_file_and_may_be_skipped(cli):
    stacks = [cli.save(f"in/{number}.tif", (3 + number, 2, 6, 7, 2)) for number in range(3)]
    cli("run project src=in dst=out/{name}.npy axis=time mode=sum")
    for number, stack in enumerate(stacks):
        assert_array_equal(np.load(f"out/{number}.npy"), stack.sum(0))
    cli("run project src=in dst=out/{name}.npy axis=time mode=sum --skip-done", note="skipped 3 of 3")


def test_a_series_of_files_is_projected_over_time(cli):
    stacks = [cli.save(f"stacks/t{number}.tif", (2, 6, 7)) for number in range(3)]
    cli("run project src=stacks --series dst=b.npy axis=time --format r8")
    assert_array_equal(np.load("b.npy"), np.minimum(np.max(stacks, 0), 255))
    planes = [cli.save(f"planes/t{number}.tif") for number in range(3)]
    cli.refuses("run project src=planes --series dst=b.npy axis=time", "--slices-are time",
                "the series that starts with 'planes/t0.tif' has 3 slices")
    cli("run project src=planes --series --slices-are time dst=b.npy axis=time")
    assert_array_equal(np.load("b.npy"), np.max(planes, 0))


def test_a_chain_measures_a_projection_over_time_once(cli, series):
    cli.chain("c.json", {"src": "input", "each": "table", "result": "table", "dst": "output"},
              ("statistics", {"src": "src", "result": "each"}),
              ("project", {"src": "src", "dst": "top", "axis": "time", "mode": "min"}),
              ("statistics", {"src": "top", "result": "result"}), ("flip", {"src": "top", "dst": "dst"}))
    rows = cli.rows(cli("run c.json src=a.tif each=each.csv dst=b.npy"))
    assert "time" not in rows[0] and [row["channel"] for row in rows] == [0, 1, 2, 3, 4]
    assert_allclose([row["mean"] for row in rows], series.min(0).mean((0, 1, 2)))
    assert_array_equal(np.load("b.npy"), series.min(0)[:, :, ::-1])
    assert len(cli.rows(Path("each.csv").read_text())) == 6 * 5
    cli.save("b.tif", series.astype(np.uint16) + 1)
    rows = cli.rows(cli("run c.json src=?.tif each=all.csv --channel 1"))
    assert [row["max"] for row in rows] == [series.min(0)[..., 1].max() + more for more in (0, 1)]


def test_the_memory_of_a_projection_over_time_does_not_grow_with_the_frames(cli):
    def peak_bytes(frames):
        with open("a.raw", "wb") as file:
            file.truncate(frames << 19)
        process = subprocess.Popen(cli.words("run project src=a.raw dst=b.npy axis=time --slices-are time "
                                             "--raw-size 512x512 --raw-format r16"))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0
        return usage.ru_maxrss << 10
    peak_bytes(2)  # It compiles.
    assert peak_bytes(400) - peak_bytes(8) < 50 << 20


def test_state_is_kept_apart_for_each_channel(cli, series):
    start = cli.save("start.npy", np.full((3, 6, 7), 64, np.float32))
    cli("run running_mean src=a.tif mean=in:start.npy mean=out:b.npy weight=0.5 --time 0-1")
    assert_array_equal(np.load("b.npy"), start[..., None] / 4 + series[0] / 4 + series[1] / 2)


def test_a_time_series_is_not_projected_along_z_unless_its_frames_are_slices(cli):
    frames = cli.save("a.tif", (5, 1, 6, 7, 2))
    cli.refuses("run project src=a.tif dst=b.npy", "axis=time", "--slices-are z")
    cli("run project src=a.tif dst=b.npy --slices-are z")
    assert_array_equal(np.load("b.npy").squeeze(), frames.max((0, 1)))
    cli("convert a.tif c.tif --time 0")
    cli("run project src=c.tif dst=b.npy --slices-are z")
    assert_array_equal(np.load("b.npy"), frames[0, 0].max(-1))


@pytest.mark.parametrize("axis, cure, stack_shape", [
    ("z", "--series", (2, 6, 7)), ("time", "--series --slices-are time", (2, 1, 6, 7, 2))])
def test_a_folder_of_nothing_but_single_planes_is_projected_only_as_a_series(cli, axis, cure, stack_shape):
    planes = [cli.save(f"in/{number}.npy") for number in range(2)]
    line = f"run project src=in dst=out/ axis={axis}"
    cli.refuses(line, "no file of 'in'", f"give {cure}\n")
    cli(f"run project src=in dst=b.npy axis={axis} {cure}")
    assert_array_equal(np.load("b.npy"), np.max(planes, 0))
    for lone in ("in/0.npy", "in/0*"):
        cli(f"run project src={lone} dst=lone/ axis={axis}")
        assert_array_equal(np.load("lone/0.npy"), planes[0])
    stack = cli.save("in/2.npy", stack_shape)
    cli(line)
    assert_array_equal(np.load("out/1.npy"), planes[1])
    assert_array_equal(np.load("out/2.npy").squeeze(), stack.max(0).squeeze())


def test_a_chain_with_a_projection_along_z_serves_single_planes_with_a_note(cli):
    planes = [cli.save(f"in/{number}.npy") for number in range(2)]
    cli.chain("c.json", {"src": "input", "dst": "output"},
              ("project", {"src": "src", "dst": "top"}), ("flip", {"src": "top", "dst": "dst"}))
    cli("run c.json src=in dst=out/", note="--series")
    assert_array_equal(np.load("out/1.npy"), planes[1][:, ::-1])


def test_slices_that_come_one_by_one_are_not_projected_along_z(cli, series):
    cli.save("z.npy", (3, 6, 7))
    for name in ("z.npy", "a.tif"):
        cli.refuses(f"run project src={name} dst=b.npy --each-slice", "3 slices", "leave --each-slice out")


def test_slices_that_come_one_by_one_are_not_each_aligned_with_themselves(cli):
    cli.save("z.npy", (3, 16, 17))
    cli.refuses("run stabilize src=z.npy dst=b.npy --each-slice", "3 slices", "--slices-are time")


def test_no_refusal_of_a_projection_advises_an_option_that_cannot_help(cli, series):
    def cure(line):
        done = cli.start(line + " dst=b.npy")
        assert done.returncode == 1
        return done.stderr.rpartition(": ")[2].strip()
    assert cure("run project src=a.tif --z 1") == (
        "choose more than one slice, or give axis=time to project over time")
    for option in ("", "--z 1"):
        assert cure(f"run project src=a.tif {option} --slices-are z") == "leave --slices-are out"
    cli.refuses("convert a.tif b.npy --slices-are z", "slices of its own beside its time points")

    cli.save("t.tif", (4, 1, 6, 7, 2))
    cli.save("z.npy", (4, 6, 7))
    assert cure("run project src=t.tif axis=time --slices-are z").endswith("leave --slices-are out")
    assert cure("run project src=z.npy --slices-are time").endswith("leave --slices-are out")
    cli.chain("c.json", {"src": "input", "dst": "output"},
              ("project", {"src": "src", "dst": "mean", "axis": "time", "mode": "mean"}),
              ("project", {"src": "mean", "dst": "dst"}))
    assert cure("run c.json src=t.tif").startswith("take that step out of the chain")
