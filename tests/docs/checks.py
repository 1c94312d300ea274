"""Which check takes a fenced block, and the checks. Each fails by an assertion or a knl.Error."""
import ctypes
import os
import re
import shlex
import shutil

import pytest

import fragments
import knl
from pages import ROOT, TUTORIAL, Page

OPERATION = r"^namespace kernlight::imaging::(\w+)_operation"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused", "-Wno-unused-parameter"]


def compiler(block_language, reader, standard):
    program, language = {"c": ("CC", "c"), "cpp": ("CXX", "c++")}[block_language]
    return [os.environ[program], f"-std={standard}", *WARNINGS, f"-I{reader.prefix}/include", "-x", language]


def program(block, reader, device):
    """Built and run, beside the files that its page says to save."""
    reader.save_files(Page(block.page).blocks)
    libraries = reader.prefix / "lib"
    reader.run(*compiler(block.language, reader, "c99" if block.language == "c" else "c++17"), "-",
               "-o", "program", f"-L{libraries}", f"-Wl,-rpath,{libraries}",
               "-lkernlight_c", "-lkernlight_imaging", "-lkernlight", text=block.code)
    reader.run("./program")


def c_fragment(block, reader, device):
    reader.run(*compiler("c", reader, "c99"), "-fsyntax-only", "-", text=fragments.c_source(block))


def cpp_fragments(blocks, reader):
    qt = [f"-idirafter{folder}" for folder in os.environ["QT_INCLUDE_PATH"].split(":") if folder]
    reader.run(*compiler("cpp", reader, "c++20"), *qt, "-fPIC", "-fsyntax-only", "-",
               text=fragments.cpp_source(blocks))


def cpp_fragment(block, reader, device):
    cpp_fragments([block], reader)


def pascal(block, reader, device):
    if not shutil.which("fpc"):
        pytest.skip("it needs Free Pascal")
    is_program = block.has(r"^end\.$")
    reader.save("block.dpr", block.code if is_program else fragments.pascal_source(block))
    libraries = reader.prefix / "lib"
    reader.run("fpc", "-Mdelphi", f"-Fu{ROOT}/bindings_c/pascal", "-FE.",
               f"-Fl{libraries}" if is_program else "-Cn", "block.dpr")
    if is_program:
        reader.run("env", f"LD_LIBRARY_PATH={libraries}", "./block")


def kernel(block, reader, device):
    """Making a program has the device compile it."""
    source = block.code.encode()
    name = f"{block.page.stem}.{'cl' if block.language == 'opencl' else 'knl'}"
    knl.call("close", knl.get("program_create", device, name, source, len(source), None, 0))


def load_nvrtc():
    for major in 13, 12:
        for folder in "", os.environ.get("CUDA_PATH", "/usr/local/cuda") + "/lib64/":
            try:
                return ctypes.CDLL(f"{folder}libnvrtc.so.{major}")
            except OSError:
                continue
    pytest.skip("it needs NVRTC")


def cuda(block, reader, device):
    nvrtc, handle, size = load_nvrtc(), ctypes.c_void_p(), ctypes.c_size_t()
    source = f'#line {block.line} "{block.page}"\n{block.code}'.encode()
    assert nvrtc.nvrtcCreateProgram(ctypes.byref(handle), source, None, 0, None, None) == 0
    result = nvrtc.nvrtcCompileProgram(handle, 0, None)
    nvrtc.nvrtcGetProgramLogSize(handle, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(handle, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(handle))
    assert result == 0, log.value.decode()


def chain(block, reader, device):
    reader.save_files(Page(block.page).blocks)
    device.chain(block.code, reader.folder / "chain.json")


def commands(block, reader, device):
    """Parsed and not run. A built-in operation must have the parameters that it is given."""
    reader.run("bash", "-n", text=block.code)
    for name, rest in re.findall(r"^kernlight run (\w+) (.*)$", block.code.replace("\\\n", ""), re.MULTILINE):
        words = shlex.split(re.sub(r"--set \S+", "", rest), comments=True)
        given = {word.split("=")[0] for word in words if "=" in word}
        unknown = given - set(device.operation(name).parameters())
        assert not unknown, f"{name} has no parameter {unknown}"


def cmake(block, reader, device):
    """Parsed and not run."""
    reader.save("block.cmake", f"function(block_of_the_manual)\n{block.code}endfunction()\n")
    reader.run(os.environ["CMAKE"], "-P", "block.cmake")


def operation_file(block, reader, device):
    """The build compiles the file itself."""
    name = re.search(OPERATION, block.code, re.MULTILINE)[1]
    [path] = ROOT.glob(f"imaging/*/{name}.cpp")
    assert block.code == path.read_text("utf-8"), f"{block} differs from {path}"


def live_loop(block, reader, device):
    """It has no end of its own, so the tests of the hosts run the example on a replay."""
    path = ROOT / "examples/c/live_loop.c"
    assert path.read_text("utf-8").endswith("*/\n" + block.code), f"{block} differs from {path}"


def check_for(block):
    """None for what is no code, and for the tutorial's steps, which test_walks.py takes in their order."""
    if block.language in ("text", "bat"):  # Nothing here reads Windows' commands.
        return None
    if block.page == TUTORIAL.path and (block.file or block.language in ("sh", "diff")):
        return None
    if block.language == "cpp" and block.has(OPERATION):
        return operation_file
    if block.language == "c" and block.has(r"^kernel "):
        return kernel
    if block.language == "c" and block.has(r"^int main\(") and block.has("knl_camera_grab"):
        return live_loop
    if block.language in ("c", "cpp") and block.has(r"^int main\("):
        return program
    return {"c": c_fragment, "cpp": cpp_fragment, "pascal": pascal, "opencl": kernel, "cuda": cuda,
            "json": chain, "sh": commands, "cmake": cmake}.get(block.language, unknown_language)


def unknown_language(block, reader, device):
    raise AssertionError(f"{block}: no check takes the language '{block.language}'. Name one that check_for "
                         "knows after the fence, or 'text' for what is no code")
