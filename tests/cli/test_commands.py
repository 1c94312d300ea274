"""info, convert, help and bench."""
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal


def test_every_example_in_the_help_works(cli):
    for name in ("cells.tif", "frames/1.tif", "frames/2.tif", "dark.tif", "flat.tif"):
        cli.save(name)
    cli.save("stack.tif", (4, 6, 7))
    Path("camera.raw").write_bytes(bytes(640 * 480 * 2))
    Path("scale.knl").write_text("kernel void scale(const Image in, Image out, float gain)"
                                 "{ store(out, here(), gain * load(in, here())); }")
    overview = cli("--help")
    commands = re.findall(r"^  (\w+)  +[A-Z]", overview, re.MULTILINE)
    assert commands == ["devices", "cameras", "ops", "info", "convert", "run", "bench"]
    for command in ["", *commands]:
        examples = re.findall(rf"^  kernlight ({command}.*)", cli(f"help {command}"), re.MULTILINE)
        assert examples
        # It takes a GPU, and has a test of its own.
        for example in examples if command != "bench" else []:
            cli(example)
    cli.refuses("infos", "infos", "convert", status=2)


@pytest.mark.on_gpu
def test_bench_prints_json_also_when_it_cannot_run(cli):
    if not (cli.program.parent / "kernlight-benchmark").exists():
        pytest.skip("the benchmark program is not built")
    done = cli.start(re.findall(r"^  kernlight (bench.*)", cli("help bench"), re.MULTILINE)[0])
    report = json.loads(done.stdout)
    assert report["passed"] == (done.returncode == 0)
    if "skipped" in report:
        assert "NVIDIA GPU" in done.stderr
    else:
        assert report["benchmarks"] and all(row["kernlight_us"] > 0 for row in report["benchmarks"])


def test_info_tells_axes_and_pixel_size(cli):
    cli.save("a µ.TIF", (3, 4, 6, 7, 2), "0.25x0.5x2um")
    info = cli.info("'a µ.TIF'")
    assert [info[key] for key in ("width", "height", "depth", "channels", "time_points")] == [7, 6, 4, 2, 3]
    assert (info["format"], info["memory_bytes"]) == ("r16", 2016)
    assert info["pixel_size"] == {"x": 0.25, "y": 0.5, "z": 2, "unit": "µm"}
    assert "0.25 x 0.5 x 2 µm" in cli("info .")
    Path("b.tif").write_text("no image")
    done = cli.start("info *.tif --json")
    assert (done.returncode, json.loads(done.stdout)) == (1, [info])
    assert "b.tif" in done.stderr


def test_convert_carries_a_choice_of_planes_with_its_axes_and_pixel_size(cli):
    pixels = cli.save("a.tif", (3, 4, 6, 7, 2), "0.25x0.5x2um")
    cli("convert a.tif b.tif --time 1-2 --z 1-3 --channel 1")
    assert_array_equal(cli.load("b.tif").squeeze(), pixels[1:3, 1:4, ..., 1])
    info = cli.info("b.tif")
    assert (info["depth"], info["time_points"], info["pixel_size"]["z"]) == (3, 2, 2)
    cli.refuses("convert a.tif c.tif --z 4", "no z '4'", "0 to 3")
    cli.refuses("convert a.tif c.tif --channel 1-0", "no channel '1-0'")
    cli.refuses("convert a.tif c.tif --pixel-size 0,5um", "decimal points", status=2)
    cli.refuses("convert a.tif c.png", "PNG")


def test_files_of_other_programs_keep_their_meaning(cli):
    tifffile = pytest.importorskip("tifffile")
    pixels = cli.random.integers(0, 4096, (2, 3, 2, 6, 7), dtype=np.uint16)
    tifffile.imwrite("a.ome.tif", pixels, metadata={
        "axes": "TZCYX", "Channel": {"Name": ["DAPI", "GFP"]}, "PhysicalSizeX": 0.5, "PhysicalSizeY": 0.5,
        "PhysicalSizeZ": 3})
    cli("run transpose src=a.ome.tif dst={name}_t.tif --channel GFP")
    with tifffile.TiffFile("a_t.tif") as file:
        assert (file.series[0].axes, file.imagej_metadata["spacing"]) == ("TZYX", 3)
        assert_array_equal(file.asarray(), pixels[:, :, 1].swapaxes(2, 3))
    cli.refuses("convert a.ome.tif b.tif --channel RFP", "DAPI, GFP")


def test_a_stack_becomes_a_series_and_a_stack_again(cli):
    pixels = cli.save("a.npy", (12, 6, 7))
    cli("convert a.npy parts/z{z}.png")
    assert cli.listing("parts") == [f"z{z:02}.png" for z in range(12)]
    assert_array_equal(cli.load("parts/z10.png"), pixels[10])
    cli("convert parts b.tif --slices-are time")
    assert cli.info("b.tif")["time_points"] == 12
    assert_array_equal(cli.load("b.tif").squeeze(), pixels)


def test_a_series_is_in_natural_order_unless_the_user_gave_another(cli):
    planes = {number: cli.save(f"t{number}.npy") for number in (8, 9, 10)}
    for names, order in (("t*.npy", (8, 9, 10)), ("t10.npy t8.npy t9.npy", (8, 9, 10)),
                         ("t9.npy t8.npy t10.npy", (9, 8, 10))):
        cli(f"convert {names} all.npy --overwrite")
        assert_array_equal(np.load("all.npy"), [planes[number] for number in order])


def test_a_series_with_signs_and_decimals_goes_by_their_values(cli):
    planes = [cli.save(f"z/z{place}.npy") for place in ("-10", "-7.5", "-5", "-2.5", "0.0", "2.5", "5")]
    cli("convert z a.npy", note="from 'z/z-10.npy' to 'z/z5.npy'")
    cli("run flip src=z --series dst=b.npy", note="signs and decimals")
    cli(f"convert {' '.join(sorted(map(str, Path().glob('z/*'))))} c.npy", note="signs and decimals")
    for stack in (np.load("a.npy"), np.load("b.npy")[..., ::-1], np.load("c.npy")):
        assert_array_equal(stack, planes)
    planes = [cli.save(f"t/frame-{number}.npy") for number in (8, 9, 10)]
    cli("convert t d.npy")
    assert_array_equal(np.load("d.npy"), planes)


def test_names_that_may_be_no_series_get_a_note(cli):
    for name in ("a/t1", "a/t2", "a/dark", "b/t1_c0", "b/t1_c1", "b/t2_c0"):
        cli.save(name + ".npy")
    cli("convert a a.npy", note="'a/dark.npy' and 'a/t1.npy'")
    cli("convert b b.npy", note="more than one number")


def test_a_greek_mu_is_micro_and_an_unknown_option_is_named(cli):
    cli.save("a.npy")
    assert cli.info("a.npy --pixel-size 2\u03bcm") == cli.info("a.npy --pixel-size 2um")
    cli.refuses("run gaussian src=a.npy dst=b.npy --sigma 2", "--sigma", status=2)


def test_raw_files_are_read_as_described(cli):
    pixels = cli.random.integers(0, 4096, (2, 6, 7), dtype=np.uint16)
    Path("a.raw").write_bytes(b"abc" + pixels.astype(">u2").tobytes())
    layout = "--raw-format r16 --raw-offset 3 --raw-big-endian"
    cli(f"convert a.raw a.npy --raw-size 7x6 {layout}")
    assert_array_equal(np.load("a.npy"), pixels)
    cli(f"run formula a=*.raw b=a.npy dst={{name}}_sum.npy expr=a+b --raw-size 7x6x2 {layout}")
    assert_array_equal(np.load("a_sum.npy"), 2 * pixels)
    cli.refuses(f"convert a.raw b.npy --raw-size 7x5 {layout}", "a.raw")
    cli.refuses("convert a.raw b.npy --raw-size 7x6", "--raw-format", status=2)


def test_convert_goes_on_after_a_bad_file_and_skips_what_is_done(cli):
    pixels = cli.save("in/b.npy")
    Path("in/a.npy").write_text("no image")
    done = cli.start("convert in out/{name}.tif")
    assert done.returncode == 1 and "a.npy" in done.stderr and "1 of 2 files failed" in done.stderr
    assert cli.listing("out") == ["b.tif"]
    assert_array_equal(cli.load("out/b.tif"), pixels)
    cli.save("in/a.npy")
    cli("convert in out/{name}.tif --skip-done", note="skipped 1 of 2")
    assert cli.listing("out") == ["a.tif", "b.tif"]


def test_convert_destroys_no_input(cli):
    for name in "abc":
        cli.save(f"{name}.npy")
    os.link("a.npy", "a.link")
    # What a shell makes of `convert *.npy`.
    cli.refuses("convert a.npy b.npy c.npy", "last of the inputs")
    cli.refuses("convert a.npy b.npy --skip-done", "--overwrite")
    cli.refuses("convert *.npy c.npy --overwrite", "is an input")
    cli.refuses("convert a.link a.npy --overwrite", "is an input")
    cli.refuses("convert *.npy .", "is an input")
    cli.refuses("convert *.npy {folder}.tif", "another output")
    cli.refuses("convert a.npy", "IN and OUT", status=2)


def test_a_shells_matches_in_other_folders_are_not_taken_for_the_output(cli):
    first = cli.save("day1/img.tif")
    cli.save("day2/img.tif")
    # What a shell makes of `convert */img.tif` and of `convert */`.
    cli.refuses("convert day1/img.tif day2/img.tif", "'day2/img.tif' exists", "--overwrite")
    cli.refuses("convert day1/ day2/", "'day2/img.tif' exists", "--overwrite")
    cli("convert day1/img.tif day2/img.tif --overwrite")
    assert_array_equal(cli.load("day2/img.tif"), first)
    cli("convert day1 copies/")
    cli("convert day1 copies/ --skip-done", note="skipped 1 of 1")


def test_a_slip_in_the_words_before_a_file_is_refused_and_writes_nothing(cli):
    np.save("a.npy", np.ones((2, 3), np.uint8))
    cli.refuses("run transpose src=a.npy dst=out:2x3:o.npy", "'dst'", "out,2x3:o.npy")
    cli.refuses("run transpose src=a.npy dst=out:r17:o.npy", "second colon")
    cli.refuses("run transpose src=a.npy dst=out,r17:o.npy", "unknown word 'r17'")
    cli.refuses("run transpose src=in:z0:a.npy dst=o.npy", "'src'", "in,z0:a.npy")
    cli("run transpose src=a.npy dst=out:./2x3:o.npy")
    assert np.load("2x3:o.npy").shape == (3, 2)
