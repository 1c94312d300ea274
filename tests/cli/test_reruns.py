"""--skip-done takes no old result for a new one, and no row of a CSV is ever lost."""
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

SCALE = "run k.knl src=in dst=out/ gain=2"
MEASURE = "run statistics src=in result=all.csv"


@pytest.fixture
def frames(cli):
    return [cli.save(f"in/{name}.npy") for name in "ab"]


def scale_kernel(term):
    Path("term.h").write_text(f"#define TERM {term}\n")
    Path("k.knl").write_text('#include "term.h"\nkernel void k(const Image src, Image dst, float gain)'
                             "{ store(dst, here(), gain * load(src, here()) + TERM); }")


def maxima(cli, name="all.csv"):
    return [(row["file"], row["max"]) for row in cli.rows(Path(name).read_text())]


def test_an_output_is_done_only_for_the_same_kernel_arguments_and_inputs(cli, frames):
    def rerun(line, expected):
        cli(line + " --skip-done")
        assert_array_equal(np.load("out/a.npy"), expected)
        cli(line + " --skip-done", note="skipped 2 of 2")
    scale_kernel(0)
    cli(SCALE)
    cli("run k.knl gain=2 dst=./out src=./in --skip-done", note="skipped 2 of 2")
    rerun(SCALE.replace("=2", "=3"), 3 * frames[0])
    rerun(SCALE, 2 * frames[0])
    scale_kernel(1)
    rerun(SCALE, 2 * frames[0] + 1)
    rerun(SCALE + " --format r8", np.minimum(2 * frames[0] + 1, 255))
    rerun("run flip src=in dst=out/", frames[0][:, ::-1])
    others = [cli.save(f"other/{name}.npy") for name in "ab"]
    rerun("run flip src=other dst=out/", others[0][:, ::-1])


def test_a_replaced_input_and_an_emptied_output_are_done_again(cli, frames):
    line = "run flip src=in dst=out/ --skip-done"
    cli(line)
    before = os.stat("in/a.npy")
    replaced = cli.save("in/a.npy")
    os.utime("in/a.npy", ns=(before.st_atime_ns, before.st_mtime_ns))
    Path("out/b.npy").write_bytes(b"")
    cli(line)
    assert_array_equal(np.load("out/a.npy"), replaced[:, ::-1])
    assert_array_equal(np.load("out/b.npy"), frames[1][:, ::-1])


def test_an_output_that_no_record_tells_of_is_made_again(cli, frames):
    cli.save("out/a.npy")
    cli("run flip src=in/a.npy dst=out/a.npy --skip-done")
    assert_array_equal(np.load("out/a.npy"), frames[0][:, ::-1])
    cli("run flip src=in/a.npy dst=out/a.npy --skip-done", note="skipped 1 of 1")


def test_convert_is_not_done_after_another_choice_of_planes(cli):
    stack = cli.save("in/a.npy", (2, 6, 7))
    for z in range(2):
        cli(f"convert in out/{{name}}.npy --z {z} --skip-done")
        assert_array_equal(np.load("out/a.npy"), stack[z])


def test_rows_are_measured_again_after_another_value_and_no_rows_can_be_done(cli, frames):
    cli(MEASURE)
    cli(MEASURE.replace("=in", "=./in") + " --skip-done", note="skipped 2 of 2")
    cli(MEASURE + " region=0,0,1,1 --skip-done")
    assert maxima(cli) == [("in/a.npy", frames[0][0, 0]), ("in/b.npy", frames[1][0, 0])]
    cli.save("blank/a.npy", np.zeros((6, 7), np.uint16))
    cli("run regions src=blank labels=blank result=none.csv")
    cli("run regions src=blank labels=blank result=none.csv --skip-done", note="skipped 1 of 1")


def test_finished_files_and_their_rows_stay_done_after_a_kill(cli):
    cli.chain("both.json", {"src": "input", "dst": "output", "result": "table"},
              ("flip", {"src": "src", "dst": "dst"}), ("statistics", {"src": "dst", "result": "result"}))
    line = "run both.json src=in dst=out/ result=all.csv --each-slice"
    frames = [cli.save(f"in/{name}.npy") for name in range(4)]
    # Its many launches give the signal the time to come.
    cli.save("in/2.npy", (500000, 1, 5))
    with subprocess.Popen(cli.words(line)) as process:
        record = Path(".kernlight-done")
        while not record.exists() or record.read_text().count("\n") < 4:  # Two lines for a file's rows.
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    assert not os.path.exists("all.csv")
    cli.save("in/2.npy", frames[2])
    cli(line + " --skip-done", note="skipped 2 of 4")
    assert maxima(cli) == [(f"in/{name}.npy", frames[name].max()) for name in range(4)]
    assert cli.listing() == ["all.csv", "both.json", "in", "out"]


@pytest.mark.parametrize("resave", [
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.rstrip("\n"),
    lambda text: text.replace("file,", '"file",').replace("in/a.npy", '"in/a.npy"') + "\n,,,\n",
    lambda text: "".join(text.splitlines(keepends=True)[index] for index in (0, 2, 1)),
], ids=["windows", "no last line break", "quotes and empty rows", "sorted"])
def test_the_rows_of_a_csv_that_a_spreadsheet_saved_are_kept(cli, frames, resave):
    cli(MEASURE)
    Path("all.csv").write_bytes(resave(Path("all.csv").read_text()).encode())
    more = cli.save("more/c.npy")
    cli("run statistics src=more result=all.csv --skip-done", note="does not name: 2")
    assert sorted(maxima(cli)) == [
        ("in/a.npy", frames[0].max()), ("in/b.npy", frames[1].max()), ("more/c.npy", more.max())]


@pytest.mark.parametrize("resave, cause", [
    (lambda text: text.replace(",", ";").encode(), "semicolons"),
    (lambda text: text.encode("utf-16"), "UTF-8"),
    (lambda text: ("Plate 7\n" + text).encode(), "column 'file'"),
    (lambda text: (text + "mean,5\n").encode(), "row 4"),
    (lambda text: text.replace("\n", ",comment\n").encode(), "other columns"),
    (lambda text: "".join("x," + line for line in text.splitlines(True)).encode(), "column 'file'"),
    (lambda text: text.replace("file", "File", 1).encode(), "column 'file'"),
    (lambda text: ("sep=,\n" + text).encode(), "column 'file'"),
], ids=["semicolons", "utf-16", "title", "short row", "further column", "first column", "renamed", "sep"])
def test_a_csv_whose_rows_cannot_be_kept_is_refused(cli, frames, resave, cause):
    cli(MEASURE)
    Path("all.csv").write_bytes(resave(Path("all.csv").read_text()))
    for option in ("", " --skip-done"):
        cli.refuses(MEASURE + option, "'all.csv'", cause, "name another file, or delete it")
    cli.refuses("run statistics src=in/a.npy result=all.csv", "rows of a batch")


def test_a_name_is_free_for_the_table_of_one_file_once_the_csv_of_a_batch_is_deleted(cli, frames):
    cli(MEASURE)
    os.remove("all.csv")
    for name, frame in zip("ab", frames):
        cli(f"run statistics src=in/{name}.npy result=all.csv")
        assert [row["max"] for row in cli.rows(Path("all.csv").read_text())] == [frame.max()]
    cli.refuses(MEASURE, "column 'file'")


@pytest.mark.parametrize("axis", ["channel", "z", "time"])
def test_rows_of_other_planes_are_not_dropped(cli, axis):
    stack = cli.save("in/a.npy", (2, 2, 6, 7, 2))
    cli(f"{MEASURE} --{axis} 0 --skip-done")
    os.remove(".kernlight-done")  # The rows alone tell.
    for option in ("", "--skip-done"):
        cli.refuses(f"{MEASURE} --{axis} 1 {option}", f"{axis} 0", "'in/a.npy'", "name another file")
    cli(MEASURE + (" --each-slice" if axis == "z" else ""))
    expected = stack.max((2, 3) if axis == "z" else (1, 2, 3))
    assert [value for _, value in maxima(cli)] == list(expected.flat)


@pytest.mark.parametrize("shorter", [(2, 1, 6, 7, 2), (3, 1, 6, 7, 1)], ids=["time", "channel"])
def test_a_file_that_was_taken_again_with_fewer_planes_gets_new_rows(cli, shorter):
    cli.save("in/a.npy", (3, 1, 6, 7, 2))
    cli(f"{MEASURE} --skip-done")
    stack = cli.save("in/a.npy", shorter)
    cli(f"{MEASURE} --skip-done")
    assert [value for _, value in maxima(cli)] == list(stack.max((1, 2, 3)).flat)


def test_the_rows_of_a_renamed_file_are_pointed_out(cli, frames):
    cli(MEASURE)
    os.rename("in/a.npy", "in/c.npy")
    cli(f"{MEASURE} --skip-done", note="no longer exist, such as 'in/a.npy'")
    assert [name for name, _ in maxima(cli)] == ["in/b.npy", "in/c.npy", "in/a.npy"]


def test_a_plane_that_now_gives_no_rows_counts_as_measured(cli):
    labels = np.ones((2, 1, 6, 7, 2), np.uint16)
    for planes in (4, 2):
        cli.save("in/a.npy", labels)
        cli("run regions src=in labels=in result=all.csv")
        assert len(cli.rows(Path("all.csv").read_text())) == planes
        labels[1] = 0


def test_no_other_run_drops_the_rows_of_a_batch(cli, frames, monkeypatch):
    cli(MEASURE)
    cli(MEASURE)
    cli.save("more/c.npy")
    cli.refuses("run statistics src=more result=all.csv", "'in/a.npy'", "--skip-done")
    cli.refuses("run statistics src=more/c.npy result=all.csv --skip-done", "rows of a batch")

    Path("in/b.npy").write_text("no longer an image")
    for option in ("", " --skip-done"):
        assert "files that failed in this one: 1" in cli.start(MEASURE + option).stderr
        assert maxima(cli) == [("in/a.npy", frames[0].max()), ("in/b.npy", frames[1].max())]

    cli.save("day2/in/a.npy")
    monkeypatch.chdir("day2")
    done = cli.start("run statistics src=in result=../all.csv --skip-done")
    assert done.returncode == 1 and "under the name 'in/a.npy'" in done.stderr
    assert maxima(cli, "../all.csv")[0] == ("in/a.npy", frames[0].max())


def test_a_folder_that_was_moved_with_its_csv_can_be_measured_again(cli, monkeypatch):
    frame = cli.save("old/in/a.npy")
    monkeypatch.chdir("old")
    cli(MEASURE)
    monkeypatch.chdir("..")
    shutil.move("old", "new")
    monkeypatch.chdir("new")
    cli(MEASURE + " --skip-done")
    assert maxima(cli) == [("in/a.npy", frame.max())]
