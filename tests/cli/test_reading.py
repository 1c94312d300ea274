"""What the commands tell of the files that they read, and the options that say how to read them."""
import os
import pathlib

import numpy as np
import pytest
import tifffile

PLANES = np.arange(4, dtype="u2")[:, None, None] * np.ones((8, 10), "u2")


def test_info_lists_the_positions_and_an_option_picks_one(cli):
    with tifffile.TiffWriter("a.ome.tif") as out:
        for part in PLANES.reshape(2, 2, 8, 10):
            out.write(part, metadata={"axes": "TYX"})
    np.save("dark.npy", PLANES[1])
    assert "--image 1           Image1: 10x8, 2 time points" in cli("info a.ome.tif")
    cli.refuses("convert a.ome.tif b.npy", "--image 0 to 1")
    cli.refuses("convert dark.npy b.tif --image 1", "has no image 1")
    for image in [0, 1]:
        cli(f"run formula a=a.ome.tif b=dark.npy expr=a+b dst=b.npy --image {image} --skip-done")
        assert np.load("b.npy")[:, 0, 0].tolist() == [2 * image + 1, 2 * image + 2]


def test_notes_reach_the_user_of_each_command_and_info_says_what_was_applied(cli):
    tifffile.imwrite("a.tif", PLANES, photometric="minisblack", metadata=None,
                     description="ImageJ=1\nimages=9\ncf=0\nc0=-32768\nc1=1\n")
    note = "its description announces 9 planes, but the file holds 4"
    cli("convert a.tif b.npy", note="'a.tif': " + note)
    cli("run statistics src=a.tif", note="'a.tif': " + note)
    assert note in cli("info a.tif") and "32768 is subtracted" in cli.info("a.tif")["applied"][0]


def write_ome_set():
    runs = "".join(f'<TiffData FirstT="{n}" IFD="0"><UUID FileName="p{n}.ome.tif">u{n}</UUID></TiffData>'
                   for n in range(4))
    pathlib.Path("set").mkdir()
    for n, plane in enumerate(PLANES):
        tifffile.imwrite(f"set/p{n}.ome.tif", plane, metadata=None, description=(
            f'<OME UUID="u{n}"><Pixels DimensionOrder="XYZCT" SizeX="10" SizeY="8" SizeZ="1" SizeC="1" '
            f'SizeT="4">{runs}</Pixels></OME>'))


def test_the_files_of_an_ome_set_are_one_input(cli):
    write_ome_set()
    cli("convert set all.npy")
    assert (np.load("all.npy") == PLANES).all()
    assert len(cli("run statistics src=set").splitlines()) == 1 + 4


@pytest.mark.parametrize("line", ["convert set/p0.ome.tif {} --overwrite",
                                  "run flip src=set/p0.ome.tif dst={}"])
def test_each_file_of_an_ome_set_counts_as_read(cli, line):
    write_ome_set()
    cli.refuses(line.format("set/p2.ome.tif"), "is an input")
    line = line.format("all.npy").replace("--overwrite", "") + " --skip-done"
    cli(line)
    tifffile.memmap("set/p2.ome.tif", page=0)[:] = 9
    os.utime("set/p2.ome.tif", (0, 0))
    cli(line)
    assert list(np.load("all.npy").reshape(4, -1).max(1)) == [0, 1, 9, 3]


def test_a_gap_in_a_series_is_refused_unless_the_files_are_listed(cli):
    for number, plane in zip([1, 2, 5, 6], PLANES):
        np.save(f"t{number}.npy", plane)
        np.save(f"even{int(plane[0, 0]) * 5}.npy", plane)
    for line in ["convert t*.npy a.tif", "info t*.npy --series", "run statistics src=t*.npy --series"]:
        cli.refuses(line, "gap between 't2.npy' and 't5.npy'")
    cli("convert t1.npy t2.npy t5.npy t6.npy a.tif", note="closed up")
    cli("convert even*.npy b.tif")
    assert (tifffile.imread("a.tif") == PLANES).all() and (tifffile.imread("b.tif") == PLANES).all()
    assert len(cli("run statistics src=t*.npy").splitlines()) == 1 + 4


def test_the_axes_of_an_npy_can_be_named(cli):
    np.save("a.npy", np.zeros((5, 2, 32, 32), "u2"))
    cli.refuses("info a.npy", "ambiguous", "--axes zcyx")
    cli.refuses("info a.npy --axes zcxy", "end in yx or yxc")
    info = cli.info("a.npy --axes tcyx")
    assert [info[key] for key in ["time_points", "depth", "channels", "height"]] == [5, 1, 2, 32]
