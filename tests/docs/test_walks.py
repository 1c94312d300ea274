"""The tutorial and the README, followed from top to bottom."""
import csv
import re

import numpy as np
import PIL.Image
import tifffile
from scipy import ndimage

from pages import README, TUTORIAL


def follow(blocks, reader):
    """A diff edits the file that was saved last. A text after commands is the end of what they print."""
    for block, following in zip(blocks, [*blocks[1:], None]):
        if block.file:
            saved = block.file
            reader.save(saved, block.code)
            assert any(later.language == "sh" and saved in later.code for later in blocks), "it is never used"
        elif block.language == "diff":
            reader.edit(saved, block.code)
        elif block.language == "sh":
            shown = following.code if following and following.language == "text" else ""
            done = reader.type(block.code)
            assert done.returncode == (1 if "error:" in shown else 0), f"{block}: {done.stdout}"
            # Each compiler has its own words for an error.
            printed, shown = (re.sub("error:.*", "error:", text) for text in (done.stdout, shown))
            assert printed.endswith(shown), f"{block}: {done.stdout}"


def spots(radius):
    y, x = np.indices((64, 128))
    return np.where(np.hypot(x % 64 - 32, y % 64 - 32) < radius, 3000.0, 500.0)


def smooth(pixels):
    return ndimage.gaussian_filter(pixels, 2, mode="nearest")


def test_the_tutorial_prints_what_it_shows_and_its_files_are_as_scipy_has_them(reader):
    follow(TUTORIAL.blocks, reader)

    folder = reader.folder
    np.testing.assert_array_equal(tifffile.imread(folder / "spots.tif"), spots(6))
    np.testing.assert_allclose(tifffile.imread(folder / "smooth.tif"), smooth(spots(6)), atol=1)
    np.testing.assert_array_equal(PIL.Image.open(folder / "mask.png"), 255 * (smooth(spots(6)) > 1750))
    assert (folder / "viewer.png").exists()
    rows = csv.DictReader((folder / "spots.csv").read_text().splitlines())
    assert [(row["file"], int(row["area"]), float(row["centroid_x"])) for row in rows] == [
        (f"frames/{name}.tif", np.sum(smooth(spots(radius)) > 1750) / 2, x)
        for name, radius in (("large", 10), ("small", 5)) for x in (32, 96)]


def test_the_readmes_commands_clean_and_correct_a_frame(reader):
    reader.save_files(README.blocks)

    # Its other commands install and build.
    commands = "".join(block.code for block in README.blocks if block.language == "sh").replace("\\\n", "")
    done = reader.type("\n".join(re.findall(r"^kernlight\b.*", commands, re.MULTILINE)))

    assert done.returncode == 0, done.stdout
    raw, dark = (tifffile.imread(reader.folder / name) for name in ("raw.tif", "dark.tif"))
    assert raw.mean() > dark.mean() > 0
    np.testing.assert_array_equal(tifffile.imread(reader.folder / "clean.tif"),
                                  ndimage.median_filter(raw, 5, mode="nearest"))
    np.testing.assert_array_equal(tifffile.imread(reader.folder / "out.tif"), 2 * (np.float32(raw) - dark))
    assert tifffile.imread(reader.folder / "run.tif").shape == (10, 512, 768)
    assert (reader.folder / "viewer.png").exists()
