"""Reads the declarations of the C++ headers that fix the binary interface."""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Value:
    """An enumerator or a constant."""
    name: str
    number: int
    comment: str


@dataclass(frozen=True)
class Variable:
    """A field or a parameter."""
    name: str
    type: str  # As written, without `std::`.
    elements: int = 0  # Of an array.
    default: str = ""
    comment: str = ""
    in_union: bool = False


@dataclass(frozen=True)
class Method:
    name: str
    result: str
    parameters: list[Variable]
    comment: str


@dataclass
class Definition:
    kind: str  # "enum", "struct" or "interface".
    name: str
    base: str
    comment: str
    guid: str = ""
    values: list[Value] = field(default_factory=list)
    fields: list[Variable] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)

    @property
    def starts_with_size(self) -> bool:
        return bool(self.fields) and self.fields[0].name == "size"


@dataclass(frozen=True)
class Globals:
    """What stands outside the definitions."""
    constants: list[Variable]
    functions: list[Method]  # Those that a library exports.
    function_types: list[Method]


BEFORE = r"(?P<before>(?: *///(?!<).*\n)*)"
AFTER = r"(?: *///<(?P<after>.*))?\n"
DEFINITION = re.compile(
    rf"^{BEFORE}(?P<kind>enum class|struct) (?P<name>\w+)(?: : (?P<base>\S+))? {{\n(?P<body>[\s\S]*?)^}};",
    re.MULTILINE)
MEMBERS = {kind: re.compile(rf"\n*{BEFORE} *{pattern}{AFTER}") for kind, pattern in {
    "enumerator": r"(?P<name>\w+) = (?:static_cast<int32_t>\()?(?P<value>\w+)\)?,",
    "constant": r"static constexpr uint32_t (?P<name>\w+) = (?P<value>\w+);",
    "id": r"static constexpr Guid id(?P<value>.*);",
    "method": r"virtual (?P<type>.+) KERNLIGHT_CALL (?P<name>\w+)\((?P<list>[^()]*)\)\s+noexcept = 0;",
    "field": r"(?P<type>[\w *]+) (?P<name>\w+)(?:\[(?P<elements>\d+)\])?(?: = |(?=[{;]))(?P<value>[^;\n]*);",
    "union": r"union {",
    "union_end": r"};",
    "destructor": r"protected:\n *~IObject\(\) = default;",
}.items()}
CONSTANT = re.compile(
    rf"^{BEFORE}inline constexpr (?P<type>\w+) (?P<name>\w+)(?:\[\])?(?: = )?(?P<value>.+);", re.MULTILINE)
FUNCTION = re.compile(
    rf'^{BEFORE}extern "C" (?P<type>\w+) KERNLIGHT_CALL (?P<name>\w+)\((?P<list>[^()]*)\)', re.MULTILINE)
FUNCTION_TYPE = re.compile(
    rf"^{BEFORE}using (?P<name>\w+) = (?P<type>\w+)\(KERNLIGHT_CALL\*\)\((?P<list>[^()]*)\);", re.MULTILINE)


def prose(match: re.Match[str]) -> str:
    return " ".join((match["before"].replace("///", "") + (match.groupdict().get("after") or "")).split())


def members(body: str) -> Iterator[tuple[str, re.Match[str]]]:
    position = 0
    while body[position:].strip():
        for kind, pattern in MEMBERS.items():
            if match := pattern.match(body, position):
                yield kind, match
                position = match.end()
                break
        else:
            raise ValueError(f"cannot read '{body[position:].strip().splitlines()[0]}' in a C++ header")


def guid_text(initialiser: str) -> str:
    first, second, third, *rest = (int(number, 16) for number in re.findall(r"0x\w+", initialiser))
    return f"{first:08X}-{second:04X}-{third:04X}-{bytes(rest[:2]).hex()}-{bytes(rest[2:]).hex()}".upper()


def read_method(match: re.Match[str]) -> Method:
    pairs = [" ".join(item.split()).rpartition(" ") for item in match["list"].split(",") if item]
    parameters = [Variable(name, kind) for kind, _, name in pairs]
    return Method(match["name"], match["type"], parameters, prose(match))


def read_definition(head: re.Match[str]) -> Definition:
    kind = "enum" if head["kind"] != "struct" else "interface" if "virtual" in head["body"] else "struct"
    result = Definition(kind, head["name"], head["base"] or "", prose(head))
    in_union = False
    for member, match in members(head["body"]):
        if member in ("enumerator", "constant"):
            result.values.append(Value(match["name"], int(match["value"], 0), prose(match)))
        elif member == "id":
            result.guid = guid_text(match["value"])
        elif member == "method":
            result.methods.append(read_method(match))
        elif member == "field":
            result.fields.append(Variable(match["name"], match["type"], int(match["elements"] or 0),
                                          match["value"], prose(match), in_union))
        else:
            in_union = member == "union"
    return result


def read(text: str) -> list[Definition]:
    return [read_definition(match) for match in DEFINITION.finditer(text.replace("std::", ""))]


def read_globals(text: str) -> Globals:
    text = re.sub(r"\b(std|kernlight)::", "", text)
    constants = [Variable(match["name"], match["type"], default=match["value"], comment=prose(match))
                 for match in CONSTANT.finditer(text)]
    functions = [read_method(match) for match in FUNCTION.finditer(text)]
    function_types = [read_method(match) for match in FUNCTION_TYPE.finditer(text)]
    starts = re.findall(r"^(?:inline constexpr|extern|using) .*", text, re.MULTILINE)
    if len(starts) != len(constants) + len(functions) + len(function_types):
        raise ValueError("cannot read one of these in the C++ headers:\n" + "\n".join(starts))
    return Globals(constants, functions, function_types)
