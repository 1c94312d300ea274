"""Fixtures of the Python tests. KERNLIGHT_DEVICE chooses the device under test."""
import functools
import os
import pathlib

import numpy as np
import pytest

import knl


@functools.cache
def open_device():
    return knl.Device()


def pytest_configure(config):
    config.addinivalue_line("markers", "huge: takes much of a GPU's memory, so gpu-check runs one at a time")


def pytest_sessionstart(session):
    selector = os.environ.get("KERNLIGHT_DEVICE", "")
    for index in range(knl.get("backend_count")):
        absence = knl.text("backend_absence", index)
        if absence and knl.text("backend_name", index) == selector.split(":")[0]:
            print(f"SKIPPED on {selector}: {absence}")
            pytest.exit("the backend is absent", 77)
    print(f"Testing on {open_device().selector} by {open_device().vendor}: {open_device().name}")


@pytest.fixture(scope="session")
def device():
    return open_device()


@pytest.fixture(scope="session")
def gpu(device):
    """The device, for tests that would take too long on a CPU."""
    if not device.is_gpu:
        pytest.skip("it runs only on a GPU")
    return device


@pytest.fixture(scope="session")
def lab():
    """Reads a public sample image by its name in the folder lab."""
    folder = pathlib.Path(os.environ.get("KERNLIGHT_TEST_DATA", "")) / "lab"
    if not folder.is_dir():
        pytest.skip("KERNLIGHT_TEST_DATA does not name the sample images")

    def read(name):
        import PIL.Image
        import tifffile
        path = folder / name
        return tifffile.imread(path) if path.suffix == ".tif" else np.asarray(PIL.Image.open(path))
    return read


@pytest.fixture(scope="session")
def cells(lab):
    """Stained nuclei, 16 bits."""
    return lab("IXMtest_A02_s9.tif")
