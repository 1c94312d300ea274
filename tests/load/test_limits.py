"""Input past each limit of docs/limits.md is refused as such, with the limit, and the device goes on."""
import contextlib
import ctypes
import json
import os
import resource

import numpy as np
import pytest

import knl
from knl_library import _LIBRARY

MIB = 1 << 20
KERNEL = "kernel void one(Image out) { store(out, here(), 1); }\n"


@contextlib.contextmanager
def past_limit(words):
    with pytest.raises(knl.Error) as failure:
        yield
    assert (failure.value.kind, words in str(failure.value)) == ("limit_exceeded", True), str(failure.value)


def works(device, source=KERNEL, **options):
    out = device.image("r8", (3,))
    device.kernel(source, **options)(out=out)
    return out.download().tolist() == [[1, 1, 1]]


def native(device, stem):
    return stem + (".cu" if device.is_cuda else ".cl")


def test_an_image_that_no_memory_could_hold_is_past_a_limit_and_one_for_a_larger_device_is_not(device):
    with past_limit("2^62 bytes"):
        device.image("r32f", (1 << 30, 1 << 30))
    most = knl.get("device_number", device, knl.CONSTANTS["DEVICE_MAX_IMAGE_BYTES"])
    with pytest.raises(knl.Error, match="holds at most .* in one image") as failure:
        device.image("r8", (MIB, most // MIB + 1))
    assert failure.value.kind == "out_of_memory" and works(device)


def test_an_image_that_the_system_refuses_to_a_cpu_device_is_out_of_memory(device):
    if device.is_gpu:
        pytest.skip("only a CPU device takes its images from the host's address space")
    assert works(device)
    limits = resource.getrlimit(resource.RLIMIT_AS)
    with open("/proc/self/statm") as sizes:
        taken = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + 128 * MIB, limits[1]))
    try:
        with pytest.raises(knl.Error) as failure:
            device.image("r8", (256, MIB))
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)
    assert failure.value.kind == "out_of_memory" and works(device)


def test_a_source_has_4_mib_with_its_includes(device, tmp_path):
    assert works(device, KERNEL.ljust(4 * MIB))
    with past_limit("4 MiB"):
        device.kernel(KERNEL.ljust(4 * MIB + 1))
    (tmp_path / "half.h").write_text(" " * 2 * MIB)
    with past_limit("4 MiB"):
        device.kernel('#include "half.h"\n' + KERNEL.ljust(2 * MIB), file_name=tmp_path / "main.knl")
    with past_limit("4 MiB"):
        device.kernel(" " * (4 * MIB + 1), file_name=native(device, "blank"))


def test_a_file_of_any_size_is_refused_without_being_read(device, tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(1 << 36)
    with past_limit("4 MiB"):
        knl.get("program_load", device, tmp_path / "huge", None, 0)
    with past_limit("4194304 bytes"):
        device.load_chain(tmp_path / "huge")


def test_includes_go_32_deep(device, tmp_path):
    for level in range(1, 34):
        (tmp_path / f"{level}.h").write_text(f'#include "{level - 1}.h"\n' if level > 1 else KERNEL)
    assert works(device, '#include "32.h"', file_name=tmp_path / "main.knl")
    with past_limit("more than 32 deep"):
        device.kernel('#include "33.h"', file_name=tmp_path / "main.knl")


@pytest.mark.parametrize("header, words", [(";" * 65536, "4 million tokens"),
                                           ("#if 0\n" + ";" * 65536 + "\n#endif\n", "16 million tokens")],
                         ids=["kept", "left out"])
def test_a_header_cannot_be_repeated_without_end(device, tmp_path, header, words):
    (tmp_path / "again.h").write_text(header)
    with past_limit(words):
        device.kernel('#include "again.h"\n' * 300 + KERNEL, file_name=tmp_path / "main.knl")


@pytest.mark.skipif(os.environ.get("KERNLIGHT_TEST_LOAD") != "full",
                    reason="it needs KERNLIGHT_TEST_LOAD=full")
def test_a_source_has_65_536_files(device, tmp_path):
    for index in range(65536):
        (tmp_path / str(index)).touch()
    source = "".join(f'#include "{index}"\n' for index in range(65536))
    with past_limit("65,536 source files"):
        device.kernel(source, file_name=tmp_path / "main.knl")


def helpers(count, calls=1):
    """f0 up to f`count`, each of which calls the one before."""
    bodies = ["x"] + ["+".join([f"f{level}(x)"] * calls) for level in range(count)]
    return "".join(f"int f{level}(int x) {{ return {body}; }}\n" for level, body in enumerate(bodies))


def with_parameters(declarations):
    return f"kernel void many({', '.join(declarations)}) {{}}"


SOURCES = {
    "macros are nested more than 64 deep":
        "#define F(x) x\n" + KERNEL.replace("1", "F(" * 66 + "1" + ")" * 66),
    "4 million tokens": "".join(f"#define M{n} M{n + 1} M{n + 1}\n" for n in range(40)) + "M0\n" + KERNEL,
    "brackets are nested more than 128 deep": KERNEL.replace("1", "(" * 129 + "1" + ")" * 129),
    "more than 256 deep": "#if " + "!" * 257 + "1\n#endif\n" + KERNEL,
    "calls are nested more than 128 deep": helpers(130) + KERNEL.replace("1", "f130(1)"),
    "inlined, this is past the limit of 4 million tokens": helpers(30, 2) + KERNEL.replace("1", "f30(1)"),
    "at most 64 parameters": with_parameters(["Image out", *(f"char c{index}" for index in range(64))]),
    "bytes, and the limit is": with_parameters(["Image out", "const float a[1000]", "const float b[1000]"]),
}


@pytest.mark.parametrize("words", SOURCES)
def test_a_portable_source_past_a_limit_is_refused(device, words):
    with past_limit(words):
        device.kernel(SOURCES[words])


@pytest.mark.parametrize("words, parameters", [("the limit is 64", [f"int n{index}" for index in range(65)]),
                                               ("the limit is 4096", ["Large large"])])
def test_a_native_kernel_has_64_parameters_in_4096_bytes(device, words, parameters):
    source = "typedef struct { char bytes[4100]; } Large;\n" + with_parameters(parameters)
    with past_limit(words):
        device.kernel(source.replace("kernel", "__global__") if device.is_cuda else source,
                      file_name=native(device, "many"))


def chain(steps=1, parameters=1, **more):
    return json.dumps({"version": 1, "parameters": [{"name": "src", "kind": "input"}] * parameters,
                       "steps": [{}] * steps, **more})


CHAINS = {
    "4194304 bytes": chain().ljust(4 * MIB + 1),
    "256 steps": chain(steps=257),
    "64 parameters": chain(parameters=65),
    "8192 objects": chain(steps=8193),
    "64 keys": chain(**{f"k{n}": 0 for n in range(64)}),
    "16 levels": "[" * 18,
}


@pytest.mark.parametrize("words", CHAINS)
def test_a_chain_past_a_limit_is_refused(device, words):
    with past_limit(words):
        device.chain(CHAINS[words])


@pytest.mark.parametrize("name, words, arguments", [
    ("convolve", "the limit is 4096", {"weights": np.ones(4097)}),
    ("percentiles", "the limit is 1024", {"percents": np.ones(1025)}),
    ("formula", "the limit is 4096", {"expr": "a".ljust(4097)}),
    ("formula", "more than 64 deep", {"expr": "(" * 65 + "a" + ")" * 65}),
    ("regions", "above 268435456", {}),
])
def test_an_operations_argument_past_a_limit_is_refused(device, name, words, arguments):
    kernel = device.operation(name)
    image = device.upload(np.uint32([[2**28 + 1]]))
    given = {parameter: device.table() if about["kind"] == "table" else image
             for parameter, about in kernel.parameters().items()
             if about["kind"] in ("image", "table") and not about["optional"]}
    with past_limit(words):
        kernel(**given, **arguments)


def test_label_takes_fewer_than_2_to_the_33_pixels(device):
    extent = 2048, 2048, 2048
    with past_limit("2^33 pixels"):
        device.operation("label").prepare(src=("r8", extent), dst=("r32u", extent), dimensions=3)


def test_an_array_has_16_777_216_elements(device):
    with past_limit("the limit is 16777216"):
        device.operation("percentiles").call(percents=np.zeros(2**24 + 1))
    image = device.image("r8", (1,))
    with past_limit("16 million elements"):
        device.sequence().add(device.operation("formula"), a=image, dst=image, expr="a".ljust(2**24 + 1))


def test_a_recorder_has_65_536_buffers(device, tmp_path):
    with past_limit("65536 buffers"):
        knl.get("recorder_create", device, tmp_path / "run.npy", knl.CONSTANTS["FORMAT_R8"], 1, 1, 65537, 0)


def test_an_isolated_device_has_1024_queues():
    isolated = knl.Object(knl.get("device_open", "", knl.CONSTANTS["OPEN_ISOLATED"], 0))
    with past_limit("1024 queues"):
        for _ in range(1025):
            last = knl.get("queue_create", isolated)
    knl.call("close", last)
    knl.call("wait", knl.get("queue_create", isolated), knl.FOREVER)
    knl.call("close", isolated)


def test_an_isolated_device_takes_128_mib_in_one_call(device):
    isolated = knl.Object(knl.get("device_open", "", knl.CONSTANTS["OPEN_ISOLATED"], 0))
    with past_limit("128 MiB"):
        knl.get("program_create", isolated, native(device, "one"), " ", 1, "-I" + "a" * 128 * MIB, 0)
    knl.call("wait", isolated, knl.FOREVER)
    knl.call("close", isolated)


def test_1_048_576_handles_are_open_at_once_and_closing_one_makes_room(device):
    before = knl.get("handle_count")
    own = knl.Device()
    program = knl.get("program_create", own, "one.knl", KERNEL, len(KERNEL), None, 0)
    handle = ctypes.c_uint64()
    first = knl.get("program_kernel", program, "")
    # Straight through ctypes, which is several times faster.
    another, place = _LIBRARY.knl_program_kernel, ctypes.byref(handle)
    assert not any(another(program, None, place) for _ in range(2**20 - knl.get("handle_count")))
    with past_limit("1048576 handles"):
        device.table()
    knl.call("close", first)
    device.table()
    knl.call("close", own)
    assert knl.get("handle_count") <= before and works(device)
