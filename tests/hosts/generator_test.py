"""What bindings_c/generate writes, against the compilers' view of the headers and against LabVIEW's guide."""
import os
import pathlib
import re
import shutil
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
GENERATOR = ROOT / "bindings_c/generate"
sys.path.insert(0, str(GENERATOR))

import generate  # noqa: E402
import pascal_abi  # noqa: E402

C_HEADER = "bindings_c/include/kernlight/kernlight_c.h"
CXX = os.environ.get("CXX", "c++")


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def output_of(*command):
    outcome = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True)
    assert outcome.returncode == 0, outcome.stdout
    return outcome.stdout


def check(root):
    command = [sys.executable, "-B", GENERATOR / "generate.py", "--check", "--root", root]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True)


def test_the_committed_files_are_up_to_date():
    outcome = check(ROOT)
    assert outcome.returncode == 0, outcome.stderr


@pytest.mark.parametrize("header, old, new, complaint", [
    (C_HEADER, "knl_close(knl_handle handle", "knl_close(int handle", "kernlight_labview.h, KernlightC.pas."),
    (C_HEADER, "#define KNL_OK 0", "#define KNL_OK 0x0", "cannot read '#define KNL_OK 0x0'"),
    ("sdk/include/kernlight/abi/queue.hpp", "0x27d5b9f8", "0x27d5b9f9", "KernlightAbi.inc, kernlight_abi.h."),
    ("sdk/include/kernlight/abi/types.hpp", "0x7FFFFFFF", "0x7FFF", "out of date: kernlight_abi.h."),
    ("sdk/include/kernlight/abi/runtime.hpp", "KERNLIGHT_CALL*)(IHost", "*)(IHost", "cannot read"),
    ("sdk/include/kernlight/abi/queue.hpp", "done) noexcept", "done) const noexcept", "cannot read"),
    ("sdk/include/kernlight/abi/queue.hpp", "std::uint32_t* done", "bool* done", "'bool' has no Pascal type"),
])
def test_a_change_to_a_header_is_noticed(tmp_path, header, old, new, complaint):
    for folder in "bindings_c", "sdk/include", "imaging/include":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    assert old in read(header)
    (tmp_path / header).write_text(read(header).replace(old, new), encoding="utf-8")
    outcome = check(tmp_path)
    assert outcome.returncode == 1 and complaint in outcome.stderr


def test_the_wizard_meets_nothing_that_it_cannot_take():
    text = read("bindings_c/labview/kernlight_labview.h")
    assert text.isascii() and "#" not in text
    code = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    number = r"(unsigned )?(char|short|int|__int64)|float|double"
    parameter = rf"(const )?({number})(\* \w+| \w+(\[\])?)"
    prototypes = [" ".join(prototype.split()) for prototype in code.split(";")[:-1]]
    for prototype in prototypes:
        assert re.fullmatch(rf"int knl_\w+\((void|{parameter}(, {parameter})*)\)", prototype)
    exported = re.findall(r"KNL_CALL (knl_\w+)", read(C_HEADER))
    assert re.findall(r"int (knl_\w+)\(", text) == exported
    assert len(exported) - len(prototypes) == text.count("Not for the wizard") == 7


def test_the_wizards_prototypes_are_those_of_the_c_header(tmp_path):
    """A C compiler refuses two prototypes of a function that differ."""
    real = re.sub(r"void\* (data|input|output)", r"unsigned char* \1", read(C_HEADER))
    (tmp_path / "both.c").write_text(f"{real}\n{read('bindings_c/labview/kernlight_labview.h')}")
    output_of(CXX, "-x", "c", "-fsyntax-only", "-D__int64=long", tmp_path / "both.c")


def facts_of_the_interface():
    """Triples of a name, and of a C++ and a Pascal expression that must give the same number."""
    for each in generate.read_cpp_headers(ROOT):
        cpp, pascal = each.name, pascal_abi.type_name(each.name)
        if cpp == "Result":
            for value in each.values:
                yield value.name, f"Result::{value.name}", "Knl" + pascal_abi.camel(value.name)
        elif each.kind == "enum":
            yield cpp, f"sizeof({cpp})", f"SizeOf({pascal})"
            for value in each.values:
                yield value.name, f"{cpp}::{value.name}", f"Ord({pascal}.{pascal_abi.member(value.name)})"
        elif each.kind == "interface":
            yield f"{cpp}.id", f"digest({cpp}::id)", f"IdDigest({pascal})"
        elif each.fields and cpp != "Guid":
            yield cpp, f"sizeof({cpp})", f"SizeOf({pascal})"
            for field in each.fields:
                place = f"PKnl{cpp}(nil)^.{pascal_abi.member(field.name)}"
                yield f"{cpp}.{field.name}", f"offsetof({cpp}, {field.name})", f"NativeUInt(@{place})"
            if each.starts_with_size:
                yield f"{cpp}.default", f"digest({cpp}{{}})", f"Digest(KnlDefault{cpp}, SizeOf({pascal}))"


def slots_in_pascal():
    """Each method's slot as the committed Pascal has it, read without the generator."""
    counts = {"IUnknown": 3}
    text = read("bindings_c/pascal/KernlightAbi.inc")
    for name, base, body in re.findall(r"(\w+) = interface\((\w+)\)(.*?)\n  end;", text, flags=re.DOTALL):
        methods = re.findall(r"^ +(?:function|procedure) (\w+)", body, flags=re.MULTILINE)
        counts[name] = counts[base] + len(methods)
        for slot, method in enumerate(methods, counts[base]):
            spelled = re.sub(r"(?<!^)([A-Z])", r"_\1", method).lower()
            yield f"{name}.{method}", f"slot(&I{name[4:]}::{spelled})", str(slot)


@pytest.mark.skipif(not shutil.which("fpc"), reason="it needs Free Pascal")
def test_pascal_and_cpp_agree_on_ids_slots_sizes_offsets_and_defaults(tmp_path):
    slots = list(slots_in_pascal())
    headers = [*ROOT.glob("sdk/include/kernlight/**/*.hpp"), *ROOT.glob("imaging/include/**/*.hpp")]
    declared = [re.findall(r"^ +virtual .* KERNLIGHT_CALL ", read(h), re.MULTILINE) for h in headers]
    assert len(slots) + 3 == sum(map(len, declared))
    facts = [*facts_of_the_interface(), *slots]

    (tmp_path / "facts.h").write_text("".join(f'print("{name}", {cpp});\n' for name, cpp, _ in facts))
    (tmp_path / "facts.inc").write_text("".join(f"Writeln('{name} ', {pas});\n" for name, _, pas in facts))
    here = ROOT / "tests/hosts/layout"
    output_of(CXX, "-std=c++17", f"-I{tmp_path}", f"-I{ROOT}/sdk/include", f"-I{ROOT}/imaging/include",
              here / "layout.cc", "-o", tmp_path / "cpp")
    output_of("fpc", "-Mdelphi", f"-Fi{tmp_path}", f"-Fu{ROOT}/bindings_c/pascal", f"-FE{tmp_path}",
              here / "layout.dpr")
    in_pascal = output_of(tmp_path / "layout").splitlines()
    assert len(in_pascal) == len(facts)
    assert in_pascal == output_of(tmp_path / "cpp").splitlines()


def node_setting(parameter):
    """A parameter in the notation of the guide's table of nodes."""
    if parameter.stars == 2:
        return "Instance"
    if parameter.base == "void":
        return "Address"
    if parameter.base == "char":
        return "String" if parameter.const else "Text"
    code = {"int": "I32", "knl_status": "I32", "unsigned int": "U32", "knl_int64": "I64", "knl_handle": "U64",
            "knl_uint64": "U64",
            "float": "SGL", "double": "DBL"}[parameter.base]
    return code + ("[]" if parameter.length else "→" * parameter.stars)


def test_the_guide_gives_the_settings_of_every_node_that_it_wires():
    guide = read("docs/labview.md")
    functions = {function.name: function for function in generate.read_c_header(ROOT).functions}
    settings = dict(re.findall(r"^\| `(knl_\w+)` \| (.*) \|$", guide, flags=re.MULTILINE))
    for name, written in settings.items():
        assert written == ", ".join(f"{p.name} {node_setting(p)}" for p in functions[name].parameters)
    wired = re.findall(r"^\| \d+ \| `(knl_\w+)` \| ([^|]*) \|", guide, flags=re.MULTILINE)
    assert {name for name, _ in wired} <= set(settings)


def test_the_host_that_stands_for_labview_runs_the_guides_nodes():
    in_guide = re.findall(r"^\| (\d+) \| `(knl_\w+)` \|", read("docs/labview.md"), flags=re.MULTILINE)
    host = read("tests/hosts/labview/short_vi.c") + read("tests/hosts/labview/vi.c")
    in_host = re.findall(r"case (\d+):.*?NODE\((\w+)\)", host)
    assert in_guide == in_host and len(in_host) > 20
