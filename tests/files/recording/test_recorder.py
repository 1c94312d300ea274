"""The recorder, through the C API, with NumPy and tifffile as the readers."""
import ctypes
import resource
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import tifffile

import knl

SOURCE = """
kernel void spin(Image out, int rounds) {
    uint state = 1;
    for (int round = 0; round < rounds; ++round)
        state = (state ^ (state >> 7)) * 1664525u + 1013904223u;
    store(out, here(), state == 0 ? 0 : 7);
}
kernel void stray(Image out) { store(out, at(-1, 0, 0), 1); }"""


class Recorder(knl.Object):
    def __init__(self, device, path, name="r16", width=7, height=5, buffers=64, flags=0):
        code = knl.CONSTANTS["FORMAT_" + name.upper()]
        super().__init__(knl.get("recorder_create", device, path, code, width, height, buffers, flags),
                         device)

    def add(self, frame, timestamp=0.0, offset=0, row_pitch=0):
        return knl.get("recorder_add", self, frame, frame.nbytes, offset, row_pitch, timestamp)

    def add_image(self, image, queue=0):
        return knl.get("recorder_add_image", self, queue, image, 0.0)

    def counts(self):
        """Written, waiting and dropped."""
        return knl.get("recorder_counts", self)

    def finish(self, timeout_ms=-1):
        knl.call("recorder_finish", self, timeout_ms)


def times_of(path):
    return np.atleast_1d(np.genfromtxt(path.with_suffix(".timestamps.csv"), delimiter=",", names=True))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "größe 1.npy"


def frames_of(path):
    return np.load(path) if path.suffix == ".npy" else tifffile.imread(path)


@pytest.mark.parametrize("suffix", [".npy", ".TIF"])
@pytest.mark.parametrize("name", knl.FORMATS)
def test_frames_of_every_format_are_recorded_with_their_times(device, path, name, suffix):
    path = path.with_suffix(suffix)
    dtype, channels = knl.FORMATS[name]
    frames = np.random.default_rng(1).integers(250,
                                               size=(11, 5, 7) + (channels,) * (channels > 1)).astype(dtype)
    before = time.time()
    recorder = Recorder(device, path, name)
    assert all([recorder.add(frame, 0.1 * number) for number, frame in enumerate(frames)])
    recorder.finish()
    assert recorder.counts() == (11, 0, 0)
    if (name, suffix) == ("rg32f", ".npy"):
        frames = frames.view("complex64")[..., 0]
    assert frames_of(path).dtype == frames.dtype
    np.testing.assert_array_equal(frames_of(path), frames)
    times = times_of(path)
    np.testing.assert_array_equal([times["frame"], times["timestamp"]], [range(11), 0.1 * np.arange(11)])
    assert (np.diff(times["seconds"]) > 0).all()
    np.testing.assert_allclose(times["unix_time"] - times["seconds"], before, rtol=0, atol=3600)


def test_a_recording_opens_before_its_first_frame_and_is_complete_once_its_handle_is_closed(device, path):
    recorder = Recorder(device, path)
    assert np.load(path).shape == (0, 5, 7)
    recorder.add(np.ones((5, 7), "u2"))
    knl.call("close", recorder)
    assert np.load(path).shape == (1, 5, 7)


def test_a_tiff_is_a_time_series_for_imagej_at_any_moment_and_has_every_page_at_the_end(device, tmp_path):
    path, frames = tmp_path / "a.tif", np.arange(3 * 35, dtype="u1").reshape(3, 5, 7)
    recorder = Recorder(device, path, "r8")
    for frame in frames:
        recorder.add(frame)
    while recorder.counts()[1]:
        time.sleep(0.01)
    with tifffile.TiffFile(path) as tiff:
        assert (tiff.is_imagej, tiff.series[0].axes, len(tiff.pages)) == (True, "TYX", 1)
        np.testing.assert_array_equal(tiff.asarray(), frames)
    recorder.finish()
    with tifffile.TiffFile(path) as tiff:
        np.testing.assert_array_equal([page.asarray() for page in tiff.pages], frames)


def test_borders_and_bottom_up_rows_are_left_behind(device, path):
    block = np.arange(7 * 10, dtype="u2").reshape(7, 10)
    recorder = Recorder(device, path)
    recorder.add(block, offset=24, row_pitch=20)
    recorder.add(block, offset=24, row_pitch=-20)
    recorder.finish()
    np.testing.assert_array_equal(np.load(path), [block[1:6, 2:9], block[5:0:-1, 2:9]])


def test_an_image_is_recorded_as_its_queue_left_it(device, path):
    image, queue = device.image("r16", (9, 5)), device.queue()
    recorder = Recorder(device, path)
    for number in range(20):
        knl.call("image_fill", image, queue, ctypes.byref(ctypes.c_double(number)), 1)
        assert recorder.add_image(image.view(x=1, width=7), queue)
    recorder.finish()
    np.testing.assert_array_equal(np.load(path), np.broadcast_to(np.arange(20)[:, None, None], (20, 5, 7)))


def test_with_no_buffer_free_frames_are_dropped_and_counted_instead_of_waited_for(device, path):
    image, event = device.image("r16", (1, 1)), device.event()
    spin, frame = device.kernel(SOURCE, "spin").call(out=image), np.full((1, 1), 3, "u2")
    # The writer is held up behind a kernel, which is made longer until it has outlasted the calls.
    for power in range(22, 31):
        recorder = Recorder(device, path, width=1, height=1, buffers=2, flags=knl.CONSTANTS["RECORD_REPLACE"])
        spin.set(rounds=2**power).launch()
        event.signal()
        accepted = [recorder.add_image(image), recorder.add(frame), recorder.add(frame),
                    recorder.add_image(image)]
        counts = recorder.counts()
        if not knl.get("event_poll", event):
            break
        recorder.finish()
    assert (accepted, counts) == ([1, 1, 0, 0], (0, 2, 2))
    while recorder.counts()[1]:
        time.sleep(0.01)
    recorder.add(frame + 1)
    recorder.finish()
    assert (recorder.counts(), np.load(path).ravel().tolist()) == ((3, 0, 2), [7, 3, 4])
    assert times_of(path)["frame"].tolist() == [0, 1, 4]


def test_a_kernels_fault_stays_with_its_queue(device, path):
    image, recorder = device.image("r16", (7, 5)), Recorder(device, path)
    device.kernel(SOURCE, "stray")(out=image)
    recorder.add_image(image)
    recorder.finish()
    with pytest.raises(knl.Error, match="stray"):
        device.wait()


def test_a_wrong_frame_is_refused_and_the_recording_goes_on(device, path):
    recorder, frame = Recorder(device, path), np.ones((5, 7), "u2")
    for wrong in [dict(frame=frame[1:]), dict(frame=np.ones((5, 8), "u2")), dict(frame=frame, row_pitch=12),
                  dict(frame=np.ones((9, 9), "u2"), row_pitch=18),
                  dict(frame=frame, row_pitch=16), dict(frame=frame, row_pitch=-2**63),
                  dict(frame=frame, offset=2)]:
        with pytest.raises(knl.Error, match="not a frame of this recording, which is 7x5 r16"):
            recorder.add(**wrong)
    with pytest.raises(knl.Error, match="is 5x7 r16, but the recording's frames are 7x5 r16"):
        recorder.add_image(device.image("r16", (5, 7)))
    with pytest.raises(knl.Error, match="device"):
        recorder.add_image(knl.Device().image("r16", (7, 5)))
    recorder.add(frame)
    recorder.finish()
    with pytest.raises(knl.Error, match="finished"):
        recorder.add(frame)
    np.testing.assert_array_equal(np.load(path), [frame])


@pytest.mark.parametrize("name, options, words", [
    ("old.npy", {}, "old.npy': it exists"), ("times.npy", {}, "times.timestamps.csv': it exists"),
    ("a.png", {}, r"end in \.npy or \.tif"), ("a.ome.tif", {}, "no OME-TIFF"),
    ("absent/a.npy", {}, "No such file"),
    ("folder.npy", {"flags": 1}, "regular file"),
    ("old.npy", {"buffers": 65537, "flags": 1}, "65536"), ("old.npy", {"width": 0, "flags": 1}, "no pixels")])
def test_a_recording_that_cannot_start_is_refused_and_touches_nothing(device, tmp_path, name, options, words):
    old = [tmp_path / "old.npy", tmp_path / "times.timestamps.csv"]
    for file in old:
        file.write_text("old")
    (tmp_path / "folder.npy").mkdir()
    with pytest.raises(knl.Error, match=words):
        Recorder(device, tmp_path / name, **options)
    assert ([file.read_text() for file in old], len(list(tmp_path.iterdir()))) == (["old", "old"], 3)


def record_a_frame(device, path, value):
    recorder = Recorder(device, path, flags=knl.CONSTANTS["RECORD_REPLACE"])
    recorder.add(np.full((5, 7), value, "u2"), value)
    recorder.finish()


def files_beside(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


@pytest.mark.parametrize("suffix", [".npy", ".tif"])
def test_an_old_recording_keeps_its_name_until_a_new_frame_is_whole(device, path, suffix, monkeypatch):
    path = path.with_suffix(suffix)
    record_a_frame(device, path, 1)
    old = files_beside(path)
    recorder = Recorder(device, path, flags=knl.CONSTANTS["RECORD_REPLACE"])
    assert old.items() <= files_beside(path).items()  # So a kill would leave it.
    recorder.finish()
    assert files_beside(path) == old

    monkeypatch.chdir(path.parent)
    recorder = Recorder(device, path.name, flags=knl.CONSTANTS["RECORD_REPLACE"])
    monkeypatch.chdir(path.parent.parent)  # As a file dialog does on Windows.
    recorder.add(np.full((5, 7), 2, "u2"), 2)
    while recorder.counts()[1]:
        time.sleep(0.01)
    assert (frames_of(path) == 2).all()
    recorder.add(np.full((5, 7), 3, "u2"), 3)
    recorder.finish()
    assert frames_of(path)[:, 4, 6].tolist() == times_of(path)["timestamp"].tolist() == [2, 3]
    assert files_beside(path).keys() == old.keys()


def test_an_old_recording_outlasts_a_disk_with_no_room_for_a_frame(device, path):
    record_a_frame(device, path, 1)
    old = files_beside(path)
    assert "File too large" in subprocess.check_output([sys.executable, __file__, path, "1000"], text=True)
    assert files_beside(path) == old


def test_the_times_of_another_stack_are_never_replaced(device, path):
    record_a_frame(device, path.with_suffix(".tif"), 1)
    old = files_beside(path)
    with pytest.raises(knl.Error, match="would replace the times of '.*größe 1.tif'"):
        record_a_frame(device, path, 2)
    assert files_beside(path) == old


def record_until_it_fails(path, room):
    """The program that some tests start. Each frame is filled with its number."""
    recorder = Recorder(knl.Device(), path, "r32u", 300, 200, 8, knl.CONSTANTS["RECORD_REPLACE"])
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    try:
        for number in range(2**31):
            recorder.add(np.full((200, 300), number, "u4"))
            print(recorder.counts()[0], flush=True)
    except knl.Error as error:
        with pytest.raises(knl.Error, match="File too large"):
            recorder.finish()
        print(error.kind, recorder.counts() == (4, 0, number - 3), error)


def expect_whole_frames(path):
    frames = frames_of(path).reshape(-1, 200, 300)
    np.testing.assert_array_equal(frames, np.broadcast_to(times_of(path)["frame"][:len(frames), None, None],
                                                          frames.shape))
    return len(frames)


@pytest.mark.parametrize("suffix, written",
                         [(".npy", 1), (".npy", 13), (".npy", 50), (".tif", 1), (".tif", 50)])
def test_after_a_kill_every_frame_that_was_counted_as_written_opens(path, suffix, written):
    path = path.with_suffix(suffix)
    with subprocess.Popen([sys.executable, __file__, path, str(2**30)], stdout=subprocess.PIPE) as child:
        seen = next(int(line) for line in child.stdout if int(line) >= written)
        child.kill()
    assert child.returncode == -signal.SIGKILL
    assert expect_whole_frames(path) >= seen


@pytest.mark.parametrize("suffix, header_bytes", [(".npy", 128), (".tif", 256)])
def test_a_full_disk_is_reported_and_the_frames_before_it_open(path, suffix, header_bytes):
    path = path.with_suffix(suffix)
    output = subprocess.check_output([sys.executable, __file__, path, "1100000"], text=True)
    assert output.splitlines()[-1] == f"file True knl_recorder_add: cannot record to '{path}': File too large"
    assert (expect_whole_frames(path), len(times_of(path))) == (4, 4)
    assert path.stat().st_size == header_bytes + 4 * 240_000


if __name__ == "__main__":
    record_until_it_fails(sys.argv[1], int(sys.argv[2]))
