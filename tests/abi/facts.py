"""What the headers and the built library promise at present, as lines of `SUBJECT: FACT`."""
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "bindings_c/generate"), str(ROOT / "tests/support/python")]
os.environ.setdefault("KERNLIGHT_PREFIX", str(ROOT / "build/release"))

import cpp_headers  # noqa: E402
import generate  # noqa: E402

CXX = os.environ.get("CXX", "c++")
C_HEADER = "bindings_c/include/kernlight/kernlight_c.h"


def compiled(lines: list[str], headers: list[Path], root: Path) -> list[str]:
    """The lines, with what the compiler makes of each C++ expression between backticks."""
    def statement(line: str) -> str:
        pieces = line.split("`")
        return "".join(f"print({piece});" if index % 2 else f'print(R"({piece})");'
                       for index, piece in enumerate(pieces)) + 'print("\\n");'

    includes = "".join(f'#include "{path}"\n' for path in [*headers, Path(__file__).with_name("probe.hpp")])
    source = includes + "int main() {\n" + "\n".join(map(statement, lines)) + "\n}\n"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "probe"
        command = [CXX, "-std=c++17", f"-I{root}/sdk/include", "-x", "c++", "-", "-o", str(program)]
        subprocess.run(command, input=source, text=True, check=True)
        return subprocess.check_output([program], text=True).splitlines()


def convention(macro: str, text: str) -> str:
    both = re.search(rf"#ifdef _WIN32\n#define {macro}(.*)\n#else\n#define {macro}(.*)\n", text)
    if not both:
        raise ValueError(f"cannot read the definition of {macro}")
    return f"convention {macro}: {both[1].strip()} on Windows, {both[2].strip() or 'the default'} elsewhere"


def signature(method: cpp_headers.Method) -> str:
    return f"{method.result} ({', '.join(f'{each.type} {each.name}' for each in method.parameters)})"


def facts_of(each: cpp_headers.Definition, named: dict[str, cpp_headers.Definition]) -> Iterator[str]:
    name = each.name
    if each.kind == "enum":
        yield f"enum {name}: {each.base}"
    elif each.kind == "interface":
        slots, base = len(each.methods), each.base
        while base:
            slots, base = slots + len(named[base].methods), named[base].base
        yield f"interface {name}: id `{name}::id`, base {each.base or 'none'}, {slots} slots"
    elif each.fields:
        yield f"struct {name}: `sizeof({name})` bytes" + ", may grow" * each.starts_with_size
    for method in each.methods:
        yield f"method {name}::{method.name}: slot `slot(&{name}::{method.name})`, {signature(method)}"
    for field in each.fields:
        kind = field.type + f"[{field.elements}]" * bool(field.elements)
        yield f"field {name}::{field.name}: offset `offsetof({name}, {field.name})`, {kind}"
    for value in each.values:
        yield f"value {name}::{value.name}: `{name}::{value.name}`"


def interfaces(root: Path = ROOT) -> list[str]:
    text = generate.cpp_text(root)
    named = {each.name: each for each in cpp_headers.read(text)}
    found = cpp_headers.read_globals(text)
    lines = [convention("KERNLIGHT_CALL", text),
             *(f"function {each.name}: {signature(each)}" for each in found.functions),
             *(f"type {each.name}: {signature(each)}" for each in found.function_types),
             *(f"constant {each.name}: `{each.name}`" for each in found.constants),
             *(line for each in named.values() for line in facts_of(each, named))]
    return compiled(lines, generate.cpp_header_paths(root), root)


def c_api(root: Path = ROOT) -> list[str]:
    text = (root / C_HEADER).read_text(encoding="utf-8")
    types = [f'type {name}: `sizeof({name})` bytes, `{name}(-1) < 0 ? "signed" : "unsigned"`'
             for name in dict.fromkeys(re.findall(r"typedef .* (knl_\w+);", text))]
    lines = [convention("KNL_CALL", text), *compiled(types, [root / C_HEADER], root)]
    for section in generate.read_c_header(root).sections:
        lines += [f"constant {c.name}: {c.value}" for group in section.constants for c in group.members]
        for function in section.functions:
            items = [f"{'const ' * p.const}{p.base}{'*' * p.stars} {p.name}" for p in function.parameters]
            lines.append(f"function {function.name}: knl_status ({', '.join(items)})")
    return lines


def operations() -> list[str]:
    """Those of the build in KERNLIGHT_PREFIX, which needs a device."""
    import knl
    from knl_library import name_of
    device = knl.Device()
    lines = []
    for name in sorted(knl.operation_names()):
        lines.append(f"operation {name}: built in")
        kernel = device.operation(name)
        for position, (parameter, about) in enumerate(kernel.parameters().items()):
            element = knl.get("parameter_info", kernel, position)[2]
            kind = about["kind"] + f" of {name_of('TYPE_', element)}" * bool(element)
            need = "optional" if about["optional"] else "required"
            need = f"default {about['default']}" if about["default"] else need
            lines.append(f"parameter {name}::{parameter}: "
                         f"position {position}, {kind}, {about['direction']}, {need}")
            lines += [f"choice {name}::{parameter}::{choice}: position {index}"
                      for index, choice in enumerate(about["choices"].split("|")) if choice]
    return lines
