"""usage: precompile_for_clang.py COMPILER BUILD

clang-tidy cannot read GCC's precompiled headers. This puts clang's own beside them, where it looks first.
"""
import json
import pathlib
import shlex
import subprocess
import sys


def main(compiler: str, build: str) -> None:
    for entry in json.loads(pathlib.Path(build, "compile_commands.json").read_text()):
        if entry["file"].endswith("cmake_pch.hxx.cxx"):
            header = entry["file"].removesuffix(".cxx")
            words = shlex.split(entry["command"])
            options = words[1:words.index("-Winvalid-pch")]
            # -setup-static-analyzer defines __clang_analyzer__, as clang-tidy does.
            subprocess.run([compiler, *options, "-w", "-Xclang", "-setup-static-analyzer",
                            "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", header + ".pch"],
                           cwd=entry["directory"], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
