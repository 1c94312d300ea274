"""Each shared library and plug-in of the build exports its API, and nothing else."""
import os
import pathlib
import re
import subprocess

import pytest

import facts
import record

LIB = pathlib.Path(os.environ["KERNLIGHT_PREFIX"]) / "lib"
# A name in namespace kernlight, also as that of a vtable, typeinfo, thunk, guard or function's own static.
IN_NAMESPACE = re.compile(r"_Z(T[VTIS]|Thn?\d+_|Tvn?\d+_n?\d+_|GV)?Z*N[KRO]*9kernlight")


def api_of(library):
    if library.name.startswith("kernlight_backend_"):
        return {"kernlight_backend_v1"}
    if library.name.startswith("kernlight_camera_"):
        return {"kernlight_camera_v1"}
    c_api = (record.FOLDER / "c_api.txt").read_text()
    return {"libkernlight.so": {"kernlight_get_runtime"},
            "libkernlight_imaging.so": {"kernlight_get_operations"},
            "kernlight_image_files.so": {"kernlight_image_files_v1"},
            "libkernlight_c.so": set(re.findall(r"function (\w+):", c_api))}[library.name]


def faults_of(library):
    table = subprocess.check_output(["nm", "-D", "--defined-only", "--format=posix", library], text=True)
    names = {line.split()[0] for line in table.splitlines()}
    assert names
    if library.name == "libkernlight_qt.so":
        return sorted(f"stray {name}" for name in names if not IN_NAMESPACE.match(name))
    api = api_of(library)
    return sorted([*(f"stray {name}" for name in names - api), *(f"missing {name}" for name in api - names)])


def built():
    always = {LIB / f"libkernlight{suffix}.so" for suffix in ("", "_imaging", "_c")}
    return sorted({*always, LIB / "kernlight/kernlight_backend_isolated.so",
                   *LIB.glob("libkernlight*.so"), *LIB.glob("kernlight/*.so")})


@pytest.mark.parametrize("library", built(), ids=lambda path: path.name)
def test_a_library_exports_just_its_api(library):
    assert faults_of(library) == []


WIDGET = """
struct Paint { virtual ~Paint(); };
struct Events { virtual ~Events(); };
namespace kernlight {
struct View : Paint, Events { ~View() override; int zoom() const; };
View::~View() {}
int View::zoom() const { return 1; }
}
template <class T> T copy(T* from) { return *from; }
template kernlight::View* copy(kernlight::View**);
"""


@pytest.mark.parametrize("name, source, faults", [
    ("kernlight_backend_odd.so", 'extern "C" void kernlight_backend_v1() {} int count = 1;', ["stray count"]),
    ("libkernlight.so", 'extern "C" void kernlight_get() {}',
     ["missing kernlight_get_runtime", "stray kernlight_get"]),
    ("libkernlight_qt.so", WIDGET, ["stray _Z4copyIPN9kernlight4ViewEET_PS3_"]),
], ids=["plug-in", "core", "widgets"])
def test_a_stray_or_missing_export_is_noticed(tmp_path, name, source, faults):
    subprocess.run([facts.CXX, "-shared", "-fPIC", "-x", "c++", "-", "-o", tmp_path / name],
                   input=source, text=True, check=True)
    assert faults_of(tmp_path / name) == faults
