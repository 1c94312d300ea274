"""Makes whole sources of fragments of C, C++ and Pascal.

What a fragment uses and does not declare is declared in harness/PAGE.hpp, .h or .inc; one for a single
section is named PAGE.ANCHOR.hpp. Statements are put into a function. A fragment that defines a function,
with its brace or `begin` at the start of a line, stands at file scope. Errors name the page and its line.
"""
import pathlib
import re

HARNESSES = pathlib.Path(__file__).parent / "harness"
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)
USES = re.compile(r"^uses\s+([^;]*);", re.MULTILINE)


def harness(block, extension):
    for name in f"{block.page.stem}.{block.section}", block.page.stem:
        if (path := HARNESSES / f"{name}.{extension}").exists():
            return path.read_text("utf-8")
    return ""


def c_parts(block, extension):
    """Its includes, and the rest."""
    code = f'#line {block.line} "{block.page}"\n{block.code}'
    text = harness(block, extension) + (code if block.has(r"^\{$") else f"void fragment(void) {{\n{code}}}\n")
    return "".join(line + "\n" for line in INCLUDE.findall(text)), INCLUDE.sub("", text)


def c_source(block):
    return "".join(c_parts(block, "h"))


def cpp_source(blocks):
    """One for all, since the headers take the time."""
    parts = [c_parts(block, "hpp") for block in blocks]
    return "".join([includes for includes, _ in parts] +
                   [f"namespace block_{index} {{\n{rest}}}\n" for index, (_, rest) in enumerate(parts)])


def pascal_source(block):
    code = f"{block.code}begin\n" if block.has(r"^begin$") else f"begin\n{block.code}"
    text = harness(block, "inc") + code
    units = ", ".join(dict.fromkeys(re.findall(r"[\w.]+", " ".join(USES.findall(text)))))
    return (f"uses {units};\n" if units else "") + USES.sub("", text) + "end.\n"
