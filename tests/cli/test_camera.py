"""camera:SOURCE as an input. The simulated camera's Ramp has x + 3y + 7n at pixel x, y of frame n."""
import json
import os
import pathlib
import resource
import signal
import subprocess
import time

import numpy as np
import pytest
import tifffile

RAMP = "--set Width=21 --set Height=6 --set TestPattern=Ramp --set AcquisitionFrameRateEnable=false"


def ramp(numbers, shape=(6, 21)):
    y, x = np.indices(shape)
    return np.uint16([x + 3 * y + 7 * number for number in numbers])


def column(cli, name, key):
    return [row[key] for row in cli.rows(pathlib.Path(name).read_text())]


def test_cameras_lists_the_simulated_one_and_its_features(cli):
    assert "camera:simulated" in cli("cameras") and "No network was searched" in cli("cameras")
    assert "simulated" in [camera["source"] for camera in json.loads(cli("cameras --json"))["cameras"]]
    camera = json.loads(cli("cameras simulated --json --set PixelFormat=BayerRG12p --set Width=64"))
    assert (camera["width"], camera["format"]) == (64, "rgba16")
    features = {feature["name"]: feature for feature in camera["features"]}
    assert [features["Width"][key] for key in ("type", "value", "maximum")] == ["integer", 64, 4096]
    assert features["TriggerMode"]["choices"] == ["Off", "On"]
    assert "10000 us" in cli("info camera:simulated")


@pytest.mark.on_gpu
@pytest.mark.parametrize("where", ["--in-process", "--isolated"])
def test_frames_go_through_a_chain_beside_a_file_into_a_stack_and_a_table(cli, where):
    dark = cli.save("dark.npy", np.uint16(np.arange(6 * 21).reshape(6, 21) % 5))
    cli.chain("both.json", {"dark": "input", "raw": "input", "less": "output", "result": "table"},
              ("formula", {"a": "raw", "b": "dark", "dst": "less", "expr": "a - b"}),
              ("statistics", {"src": "less", "result": "result"}))
    cli(f"run both.json raw=camera:simulated dark=dark.npy less=run.tif result=rows.csv --frames 40 "
        f"--buffers 4 {RAMP} {where}")
    expected = ramp(range(1, 41)) - dark
    np.testing.assert_array_equal(tifffile.imread("run.tif"), expected)
    assert column(cli, "rows.csv", "sum") == expected.sum(axis=(1, 2)).tolist()
    assert column(cli, "rows.csv", "frame") == column(cli, "run.timestamps.csv", "frame") == [*range(1, 41)]
    assert column(cli, "rows.csv", "seconds") == column(cli, "run.timestamps.csv", "timestamp")


def test_rows_have_the_cameras_own_time(cli):
    rows = cli.rows(cli("run statistics src=camera:simulated --frames 3 --set Width=8 --set Height=8 "
                        "--set AcquisitionFrameRate=50"))
    assert [row["seconds"] for row in rows] == pytest.approx([0, 0.02, 0.04])


@pytest.mark.on_gpu
@pytest.mark.parametrize("pixel_format", ["Mono8", "Mono10p", "Mono12p", "Mono10Packed", "Mono12Packed"])
def test_packed_frames_of_an_odd_width_are_unpacked(cli, pixel_format):
    cli(f"convert camera:simulated run.npy --frames 12 {RAMP} --set PixelFormat={pixel_format}")
    frames = np.load("run.npy")
    assert frames.dtype == (np.uint8 if pixel_format == "Mono8" else np.uint16)
    np.testing.assert_array_equal(frames, ramp(range(1, 13)))


@pytest.mark.on_gpu
@pytest.mark.parametrize("pixel_format", ["BayerGR8", "BayerBG12p", "BGR8"])
def test_colour_frames_have_their_channels_in_order(cli, pixel_format):
    cli(f"convert camera:simulated run.npy --frames 3 {RAMP} --set PixelFormat={pixel_format}")
    # Bilinear interpolation is exact on a ramp, away from its edges.
    expected = ramp([1, 2, 3])[..., None] + [0, 50, 100]
    np.testing.assert_array_equal(np.load("run.npy")[:, 1:-1, 1:-1, :3], expected[:, 1:-1, 1:-1])


def test_one_frame_is_an_ordinary_image_and_a_mosaic_can_be_kept(cli):
    cli(f"convert camera:simulated one.png --frames 1 {RAMP} --set PixelFormat=BayerRG12p --keep-mosaic")
    assert cli.listing() == ["one.png"]
    y, x = np.indices((6, 21))
    np.testing.assert_array_equal(cli.load("one.png"), ramp([1])[0] + 50 * (x % 2 + y % 2))


def test_a_projection_over_time_is_saved_at_the_end_also_if_the_camera_vanishes(cli):
    cli(f"run project src=camera:simulated dst=mean.npy axis=time mode=mean --frames 5 {RAMP}")
    np.testing.assert_array_equal(np.load("mean.npy"), ramp([3])[0])
    done = cli.start(f"run project src=camera:simulated dst=max.npy axis=time {RAMP} "
                     "--set SimulatedVanishAfter=4")
    assert done.returncode == 1 and "ended after 4 frames" in done.stderr
    np.testing.assert_array_equal(np.load("max.npy"), ramp([4])[0])


def test_a_run_that_fails_saves_what_it_has_beside_an_old_file(cli):
    line = f"run project src=camera:simulated dst=mean.npy axis=time mode=mean --frames 5 {RAMP} --overwrite"
    cli(line)
    for frames, name in (1, "partial_mean.npy"), (3, "partial_2_mean.npy"):
        done = cli.start(f"{line} --set SimulatedVanishAfter={frames}")
        assert done.returncode == 1 and f"'{name}'" in done.stderr
        np.testing.assert_array_equal(np.load(name), ramp([(1 + frames) / 2])[0])
    np.testing.assert_array_equal(np.load("mean.npy"), ramp([3])[0])


def test_so_does_a_run_that_is_interrupted_before_its_limit(cli):
    old = cli.save("mean.npy")
    cli.chain("both.json", {"raw": "input", "mean": "output", "result": "table"},
              ("project", {"src": "raw", "dst": "mean", "axis": "time"}),
              ("statistics", {"src": "raw", "result": "result"}))
    line = f"run both.json raw=camera:simulated mean=mean.npy {RAMP} --frames 1000000000 --overwrite"
    with subprocess.Popen(cli.words(line), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        run.stdout.readline()
        run.terminate()
        assert "'partial_mean.npy'" in run.communicate()[1]
    np.testing.assert_array_equal(np.load("mean.npy"), old)
    assert np.load("partial_mean.npy").any()


def test_a_camera_has_one_channel_and_a_replay_must_choose_it(cli):
    planes = cli.save("two.npy", (3, 1, 6, 7, 2))
    cli.chain("both.json", {"cells": "input", "signal": "input", "ratio": "output"},
              ("formula", {"a": "signal", "b": "cells", "dst": "ratio", "expr": "a / b"}),
              channels={"cells": 0, "signal": 1})
    cli.refuses("run both.json cells=camera:simulated signal=camera:simulated ratio=run.npy --frames 1",
                "'signal' reads channel '1'")
    cli.refuses("convert camera:replay:two.npy run.npy", "2 channels", "ReplayChannel")
    cli.refuses("convert camera:folder:tw*.npy out/run.npy --set FolderSettleTime=0 --frames 2", "2 channels")
    cli("convert camera:replay:two.npy run.npy --set ReplayChannel=1 --set ReplayPace=Fastest")
    np.testing.assert_array_equal(np.load("run.npy"), planes[:, 0, :, :, 1])


def test_a_dark_or_flat_frame_of_other_pixels_of_the_sensor_is_refused(cli):
    taken = f"{RAMP} --set OffsetX=4 --set PixelFormat=Mono12"
    cli(f"run project src=camera:simulated dst=mean.tif axis=time mode=mean --frames 3 {taken}")
    cli(f"convert camera:simulated one.tif --frames 1 {taken}")
    with tifffile.TiffFile("one.tif") as tiff:
        assert "OffsetX 4, OffsetY 0" in tiff.imagej_metadata["camera_region"]
    cli("convert one.tif copy.tif --compress")
    cli("convert one.tif plain.npy")
    run = f"run formula a=camera:simulated dst=less.npy expr=a-b --frames 1 --overwrite {taken}"
    for name in "mean.tif", "copy.tif":
        cli.refuses(f"{run} b={name} --set OffsetX=6", "take it again",
                    f"'{name}' was taken with OffsetX 4, but the frames with OffsetX 6")
    cli.refuses(f"{run} b=one.tif --set PixelFormat=Mono16", "PixelFormat Mono12", "PixelFormat Mono16")
    cli(f"{run} b=one.tif --set PixelFormat=Mono12p")
    np.testing.assert_array_equal(np.load("less.npy"), np.zeros((6, 21)))
    cli(f"{run} b=plain.npy --set OffsetX=6")
    np.testing.assert_array_equal(np.load("less.npy"), np.full((6, 21), 2))
    cli(f"convert camera:simulated moved.tif --frames 1 {taken} --set OffsetX=6")
    cli.refuses("run formula a=moved.tif b=mean.tif dst=less.npy expr=a-b", "'mean.tif' was taken with")
    # An image of another size is no correction for each pixel.
    cli(f"convert camera:simulated weights.tif --frames 1 {RAMP} --set Width=3 --set Height=3")
    cli(f"run convolve_image src=camera:simulated weights=weights.tif dst=sum.npy --frames 1 {taken}")


def test_a_dark_frame_of_other_pixels_is_refused_for_a_recording_and_beside_a_flat_frame(cli):
    takes = ("run.tif", 4, 3), ("plain.npy", 4, 3), ("dark.tif", 4, 1), ("moved.tif", 6, 1)
    for name, offset, frames in takes:
        cli(f"convert camera:simulated {name} --frames {frames} {RAMP} --set OffsetX={offset}")
    with tifffile.TiffFile("run.tif") as tiff:
        assert "OffsetX 4, OffsetY 0" in tiff.imagej_metadata["camera_region"]
        assert tiff.asarray().shape == (3, 6, 21)
    cli("run formula a=run.tif b=dark.tif dst=less.npy expr=a-b")
    np.testing.assert_array_equal(np.load("less.npy"), ramp([1, 2, 3]) - ramp([1]))
    cli("run project src=run.tif dst=mean.tif axis=time mode=mean")
    for number, frames in enumerate(("run.tif", "camera:replay:run.tif", "mean.tif")):
        cli(f"run formula a={frames} b=dark.tif dst=less{number}.tif expr=a-b")
        cli.refuses(f"run formula a={frames} b=moved.tif dst=new.npy expr=a-b",
                    "'moved.tif' was taken with OffsetX 6, but the frames with OffsetX 4")
    os.mkdir("frames")
    cli("convert run.tif frames/{time}.tif")
    cli.refuses("run formula a=camera:folder:frames b=moved.tif dst=new.npy expr=a-b --frames 3",
                "'moved.tif' was taken with OffsetX 6, but the frames with OffsetX 4")
    cli.refuses("convert dark.tif moved.tif joined.tif", "moved.tif", "OffsetX 4", "OffsetX 6",
                "another file of its series")
    cli("convert dark.tif no_region.npy")
    cli.refuses("convert no_region.npy dark.tif moved.tif joined.tif", "OffsetX 4", "OffsetX 6")
    cli("run crop src=moved.tif dst=template.tif width=3 height=3")
    cli("run match_template src=run.tif template=template.tif dst=match.npy")
    cli.refuses("run formula a=plain.npy b=dark.tif c=moved.tif dst=less.npy expr=a-b-c",
                "'dark.tif' was taken with OffsetX 4, but 'moved.tif' with OffsetX 6")


@pytest.mark.parametrize("name, copy",
                         [("run.tif", "run.npy"), ("run.npy", "run.tif"), ("run.tif", "run.tiff")])
def test_only_another_recording_replaces_a_recording(cli, name, copy):
    cli(f"convert camera:simulated {name} --frames 3 {RAMP}")
    np.save("other.npy", np.ones((3, 6, 21), np.uint16))
    for line in (f"run median src=other.npy dst={name}", f"convert other.npy {name} --overwrite",
                 f"convert camera:simulated {name} --frames 1 --overwrite {RAMP}"):
        cli.refuses(line, "it is a recording", ".timestamps.csv")
    # What is made of it can have its name with another extension, again and again, and leaves it protected.
    recorded = cli.files()
    for _ in range(2):
        cli(f"run formula a={name} dst={copy} expr=a+1")
        cli(f"convert {name} {copy} --overwrite")
    cli.refuses(f"convert {copy} {name} --overwrite", "it is a recording")
    cli.refuses(f"convert camera:simulated {copy} --frames 3 --overwrite {RAMP}", f"the times of '{name}'")
    assert recorded.items() <= cli.files().items()


@pytest.mark.parametrize("source", ["moved.tif", f"camera:simulated --frames 2 {RAMP}",
                                    f"camera:simulated --frames 2 --overwrite {RAMP}"])
def test_no_table_replaces_the_times_of_a_recording_even_after_that_was_renamed(cli, source):
    cli(f"convert camera:simulated run.tif --frames 3 {RAMP}")
    os.rename("run.tif", "moved.tif")
    recorded = cli.files()
    cli.refuses(f"run statistics result=run.timestamps.csv src={source}", "the times of a recording")
    assert cli.files() == recorded
    for _ in range(2):
        cli("run statistics src=moved.tif result=my.timestamps.csv")


def test_only_another_camera_run_replaces_the_rows_of_a_camera(cli):
    line = f"run statistics src=camera:simulated result=rows.csv {RAMP}"
    cli(f"{line} --frames 3")
    for name in "a", "b":
        np.save(f"{name}.npy", ramp([1]))
    recorded = cli.files()
    for source in "a.npy", "*.npy", "*.npy --skip-done":
        cli.refuses(f"run statistics result=rows.csv src={source}", "the rows of a camera's frames")
    cli.refuses("convert a.npy rows.csv --overwrite", "the rows of a camera's frames")
    cli.refuses(f"convert camera:simulated rows.csv --frames 1 --overwrite {RAMP}", "a camera's frames")
    assert cli.files() == recorded
    cli(f"{line} --frames 2 --overwrite")
    assert column(cli, "rows.csv", "frame") == [1, 2]


def test_a_recording_among_the_outputs_is_refused_before_any_work(cli):
    cli(f"convert camera:simulated b.tif --frames 3 {RAMP}")
    os.mkdir("in")
    for name in "a", "b":
        np.save(f"in/{name}.npy", ramp([1]))
    cli.refuses("run median src=in dst={name}.tif", "'b.tif'", "it is a recording")
    assert not os.path.exists("a.tif")


def test_an_output_may_lie_beside_followed_files_unless_it_would_be_one_of_them(cli):
    for number in 1, 2:
        np.save(f"f{number}.npy", ramp([number])[0])
    assert cli.start("run statistics src=camera:folder:. result=rows.csv --frames 2").returncode == 0
    assert len(column(cli, "rows.csv", "frame")) == 2
    cli("convert camera:replay:f*.npy joined.npy")
    np.testing.assert_array_equal(np.load("joined.npy"), ramp([1, 2]))
    for source in "folder:f*.npy", "replay:f*.npy", "folder:.":
        cli.refuses(f"convert camera:{source} F3.npy --frames 2", "another folder")


def test_a_renamed_tiff_recording_stays_protected_and_its_old_name_is_free(cli):
    cli(f"convert camera:simulated run.tif --frames 3 {RAMP}")
    os.rename("run.tif", "moved.tif")
    os.rename("run.timestamps.csv", "moved.timestamps.csv")
    for _ in range(2):
        cli("run formula a=moved.tif dst=run.tif expr=a+1")
    np.testing.assert_array_equal(tifffile.imread("run.tif"), ramp([1, 2, 3]) + 1)
    cli.refuses("run median src=run.tif dst=moved.tif", "it is a recording")


def test_a_replay_has_the_cameras_times_however_fast_the_frames_were_recorded(cli):
    np.save("slow.npy", ramp([1, 2, 3]))
    pathlib.Path("slow.timestamps.csv").write_text(
        "frame,seconds,unix_time,timestamp\n0,0,9,0\n1,600,609,0\n2,1800,1809,0\n")
    fastest = "--set ReplayPace=Fastest"
    cli(f"convert camera:replay:slow.npy fast.tif {fastest}")
    cli("convert fast.tif fast.npy")
    cli("convert fast.tif fast.ome.tif")
    for name in "fast.tif", "fast.npy", "fast.ome.tif":
        cli(f"run statistics src=camera:replay:{name} result=rows.csv --overwrite {fastest}")
        assert column(cli, "rows.csv", "seconds") == [0, 600, 1800]
    # The copy is now that of an earlier recording.
    cli(f"convert camera:simulated fast.tif --frames 3 --overwrite {RAMP}")
    cli.refuses("run statistics src=camera:replay:fast.npy", "began after this stack was written")


def test_a_cameras_frames_that_have_lost_their_times_are_replayed_only_at_a_given_rate(cli):
    os.mkdir("day")
    fastest = "result=rows.csv --overwrite --set ReplayPace=Fastest"
    cli(f"convert camera:simulated day/run.tif --frames 3 {RAMP}")
    for name in "day", "day/*.tif":
        cli(f"run statistics src=camera:replay:{name} {fastest}")
        times = np.array(column(cli, "day/run.timestamps.csv", "seconds"))
        np.testing.assert_allclose(column(cli, "rows.csv", "seconds"), times - times[0], atol=1e-6)
    cli("convert day/run.tif small.tif --compress")
    os.rename("day/run.tif", "moved.tif")
    for name in "a", "b":
        cli(f"convert camera:simulated day/{name}.npy --frames 3 {RAMP}")
    for name, cure in (("small.tif", "'small.timestamps.csv'"), ("moved.tif", "'moved.timestamps.csv'"),
                       ("day/*.npy", "one recording at a time")):
        line = f"run statistics src=camera:replay:{name} {fastest}"
        cli.refuses(line, "but not their times", cure, "AcquisitionFrameRate")
        cli(f"{line} --set AcquisitionFrameRate=500")
        assert column(cli, "rows.csv", "seconds")[:3] == [0, 0.002, 0.004]


@pytest.mark.parametrize("copy, times",
                         [("old.tif", "old"), ("old.ome.tif", "old"), ("old.ome.tif", "old.ome")])
def test_a_copy_with_its_times_stands_in_for_the_recording(cli, copy, times):
    cli(f"convert camera:simulated run.tif --frames 3 {RAMP}")
    cli(f"convert run.tif {copy} --compress")
    os.rename("run.timestamps.csv", f"{times}.timestamps.csv")
    cli.refuses(f"run median src=run.tif dst={copy}", "the only copy", f"'{times}.timestamps.csv'")
    cli(f"run statistics src=camera:replay:{copy} result=rows.csv")
    assert column(cli, "rows.csv", "frame") == [1, 2, 3]


@pytest.mark.parametrize("pixel_format", ["Mono16", "RGB8"])
def test_only_a_whole_copy_has_the_times_of_its_recording(cli, pixel_format):
    record = (f"convert camera:simulated run.tif --frames 4 --overwrite {RAMP} "
              f"--set PixelFormat={pixel_format}")
    cli(record)
    cli("convert run.tif run.npy")
    cli("run flip src=camera:replay:run.npy dst=flipped.npy")
    assert column(cli, "flipped.timestamps.csv", "frame") == [1, 2, 3, 4]
    cli("convert run.tif run.ome.tif --time 1-3")
    cli(f"{record} --set OffsetX=8")
    for name in "run.npy", "run.ome.tif":
        os.utime(name)  # As a backup does.
        cli.refuses(f"run flip src=camera:replay:{name} dst=new.npy", "'run.tif', whose frames differ")
    os.remove("run.tif")
    os.remove("run.npy")
    cli.refuses("run flip src=camera:replay:run.ome.tif dst=new.npy", "4 rows for 3 frames")


def test_missing_frames_are_told_and_leave_gaps(cli):
    cli(f"convert camera:simulated run.npy --frames 99 {RAMP} --set SimulatedLossEvery=4 "
        "--set SimulatedIncompleteEvery=5 --set AcquisitionMode=MultiFrame --set AcquisitionFrameCount=10",
        note="6 frames taken, 2 lost and 2 incomplete")
    assert column(cli, "run.timestamps.csv", "frame") == [1, 2, 3, 6, 7, 9]
    np.testing.assert_array_equal(np.load("run.npy"), ramp([1, 2, 3, 6, 7, 9]))
    cli(f"run statistics src=camera:simulated --frames 3 {RAMP} --set SimulatedLossEvery=3",
        note="3 frames taken, 1 lost;")


def test_seconds_end_a_run_and_with_no_frame_that_is_an_error(cli):
    # The first frame is due at once, and the second after ten seconds.
    slow = cli.start("run statistics src=camera:simulated --seconds 0.3 --set AcquisitionFrameRate=0.1")
    assert len(cli.rows(slow.stdout)) == 1 - slow.returncode
    cli.refuses("convert camera:simulated run.tif --seconds 0.1 --set TriggerMode=On", "no frame", "0.1 s")


@pytest.mark.parametrize("where, number", [("--in-process", signal.SIGINT), ("--isolated", signal.SIGINT),
                                           ("--isolated", signal.SIGHUP)])
def test_ctrl_c_or_a_closed_terminal_ends_a_run_with_whole_files(cli, where, number):
    cli.chain("both.json", {"raw": "input", "copy": "output", "result": "table"},
              ("convert", {"src": "raw", "dst": "copy"}), ("statistics", {"src": "raw", "result": "result"}))
    line = f"run both.json raw=camera:simulated copy=run.tif {RAMP} {where}"
    with subprocess.Popen(cli.words(line), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          start_new_session=True,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
        start = "".join(run.stdout.readline() for _ in range(3))
        os.killpg(run.pid, number)
        count = len(cli.rows(start + run.stdout.read()))
        assert f"'run.tif' has {count} frames" in run.stderr.read()
    assert run.returncode == 0
    np.testing.assert_array_equal(tifffile.imread("run.tif")[:, 0, 0], 7 * np.arange(1, count + 1) % 65536)


def test_a_vanished_camera_is_an_error_and_its_recording_opens(cli):
    done = cli.start(f"convert camera:simulated run.tif {RAMP} --set SimulatedVanishAfter=5")
    assert done.returncode == 1 and "vanished" in done.stderr and "'run.tif' has 5 frames" in done.stderr
    np.testing.assert_array_equal(tifffile.imread("run.tif"), ramp(range(1, 6)))


@pytest.mark.parametrize("line, name", [("convert camera:simulated run.npy", "run.npy"),
                                        ("run statistics src=camera:simulated result=run.csv", "run.csv")])
def test_a_full_disk_is_an_error_and_leaves_whole_frames(cli, line, name):
    # The limit comes once the kernels are compiled, since their cache has larger files.
    with subprocess.Popen(cli.words(f"{line} {RAMP}"), stderr=subprocess.PIPE, text=True,
                          preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
                          restore_signals=False) as run:
        while run.poll() is None and not (os.path.exists(name) and os.path.getsize(name) > 1000):
            time.sleep(0.01)
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (os.path.getsize(name) + 5000,) * 2)
        errors = run.stderr.read()
    assert run.returncode == 1 and "cannot record to 'run." in errors and "File too large" in errors
    firsts = np.load(name)[:, 0, 0] if name == "run.npy" else column(cli, name, "frame")
    assert f"'{name}' has {len(firsts)} frames" in errors
    numbers = np.arange(1, len(firsts) + 1)
    np.testing.assert_array_equal(firsts, 7 * numbers % 65536 if name == "run.npy" else numbers)
    assert name == "run.npy" or pathlib.Path(name).read_text().endswith("\n")


def test_a_run_ends_if_its_rows_cannot_be_printed(cli):
    with open("/dev/full", "w") as full:
        done = subprocess.run(cli.words(f"run statistics src=camera:simulated {RAMP}"), stdout=full,
                              stderr=subprocess.PIPE, text=True, timeout=300)
    assert done.returncode == 1 and "cannot write to standard output" in done.stderr


def test_a_run_replaces_no_file_unless_it_is_told_to(cli):
    line = f"run median src=camera:simulated dst=run.tif --frames 2 {RAMP}"
    cli(line)
    cli.refuses(line, "'run.tif' exists", "--overwrite")
    cli(line.replace("--frames 2", "--frames 3 --overwrite"))
    assert len(tifffile.imread("run.tif")) == 3
    assert cli.listing() == ["run.tif", "run.timestamps.csv"]


def test_a_run_that_records_no_frame_leaves_the_old_files(cli):
    cli.chain("both.json", {"raw": "input", "copy": "output", "result": "table"},
              ("convert", {"src": "raw", "dst": "copy"}), ("statistics", {"src": "raw", "result": "result"}))
    line = f"run both.json raw=camera:simulated copy=run.tif --frames 2 {RAMP} --overwrite"
    cli(f"{line} result=run.csv")
    cli.refuses(f"{line} result=run.csv --set TriggerMode=On --frame-timeout 0.1", "no frame")
    cli.refuses(f"{line} result=absent/run.csv", "absent")
    old = cli.files()
    waiting = f"{line} result=run.csv --set TriggerMode=On --frame-timeout 300"
    with subprocess.Popen(cli.words(waiting)) as run:
        while run.poll() is None and len(cli.listing()) < len(old) + 3:
            time.sleep(0.01)
        run.kill()
    assert run.returncode == -signal.SIGKILL and old.items() <= cli.files().items()
    cli(line.replace("--frames 2", "--frames 3") + " result=run.csv")
    assert column(cli, "run.csv", "frame") == column(cli, "run.timestamps.csv", "frame") == [1, 2, 3]


def test_a_run_never_replaces_the_times_of_another_recording(cli):
    cli(f"convert camera:simulated run.tif --frames 2 {RAMP}")
    cli.refuses(f"convert camera:simulated run.npy --frames 2 {RAMP} --overwrite", "the times of 'run.tif'")
    cli("convert run.tif run.npy")
    cli.refuses("convert camera:replay:run.tif run.npy --overwrite", "the times of 'run.tif'")
    cli.refuses("run statistics src=camera:replay:run.tif result=run.timestamps.csv --overwrite",
                "the times of a recording")
    cli.refuses("convert camera:replay:run.npy run.tif --overwrite", "run.timestamps.csv", "an input")


def test_what_a_camera_cannot_do_is_refused_and_leaves_no_file(cli):
    cli.save("a.npy")
    cli.save("series.tif", (3, 1, 6, 21, 1))
    run = "run median src=camera:simulated dst=run.tif"
    for line, cause in [
        (f"{run} --set TriggerMode=On --set TriggerSource=Line0 --frame-timeout 0.2", "no frame"),
        (f"{run} --set ExposureTime=1", "from 10 to"),
        (f"{run} --set Exposure=100", "ExposureTime"),
        (f"{run} --time 0-9", "--frames"),
        (f"{run} --compress", "not compressed"),
        ("run median src=camera:simulatd dst=run.tif", "simulated"),
        ("run median src=camera:simulated dst=run.png", ".npy or .tif"),
        ("run median src=camera:simulated dst=frames/", "dst=run.tif"),
        ("run median src=a.npy dst=camera:simulated", "cannot be a camera"),
        ("run median src=a.npy dst=b.npy --frames 3", "--frames needs an input that is a camera"),
        ("run project src=camera:simulated dst=run.tif", "axis=time"),
        (f"run formula a=camera:simulated b=series.tif dst=run.tif expr=a-b {RAMP}", "b=t0:series.tif"),
        ("run formula a=camera:simulated b=camera:replay:a.npy dst=run.tif expr=a-b", "one camera"),
        ("convert camera:simulated a.npy run.tif", "only input"),
    ]:
        cli.refuses(line, cause)
    cli.refuses(f"{run} --frames 0", "whole number", status=2)


def test_a_replay_gives_every_frame_and_is_never_its_own_output(cli):
    frames = cli.save("movie.npy", (5, 6, 7))
    replay = "camera:replay:movie.npy --set ReplayPace=Fastest"
    cli(f"run running_mean src={replay} mean=mean.npy weight=0.5 --frames 9", note="after 5 frames of 9")
    cli("run running_mean src=movie.npy mean=of_file.npy weight=0.5 --slices-are time")
    np.testing.assert_array_equal(np.load("mean.npy"), np.load("of_file.npy"))
    cli(f"convert {replay} copy.npy --buffers 2")
    np.testing.assert_array_equal(np.load("copy.npy"), frames)
    cli.refuses(f"convert {replay} ./movie.npy --overwrite", "is an input")


def test_a_folder_is_followed_from_its_first_file_and_takes_no_output(cli):
    os.mkdir("in")
    folder = "camera:folder:in/*.npy --set FolderSettleTime=0"
    cli.refuses(f"convert {folder} run.npy --frame-timeout 0.1", "timeout")
    with subprocess.Popen(cli.words(f"convert {folder} run.npy --frames 2"), stderr=subprocess.PIPE,
                          text=True) as run:
        assert "waiting for the first frame" in run.stderr.readline()
        for number in 1, 2:
            np.save("next.npy", ramp([number])[0])
            os.rename("next.npy", f"in/{number}.npy")
    assert run.returncode == 0
    np.testing.assert_array_equal(np.load("run.npy"), ramp([1, 2]))
    cli.refuses(f"convert {folder} in/run.npy", "another folder")


def test_a_stray_file_does_not_set_the_region_of_a_folder(cli):
    os.mkdir("in")
    np.save("in/1.npy", ramp([1])[0])
    for number, setting in (2, "Width=8"), (3, "OffsetX=4"), (4, "OffsetX=6"), (5, "OffsetX=4"):
        cli(f"convert camera:simulated in/{number}.tif --frames 1 {RAMP} --set {setting}")
    cli("convert camera:folder:in run.npy --frames 3 --frame-timeout 20", note="2 incomplete")
    np.testing.assert_array_equal(np.load("run.npy"), ramp([1] * 3) + np.reshape([0, 4, 4], (3, 1, 1)))
