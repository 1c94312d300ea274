"""Writes KernlightAbi.inc, the COM-layout interfaces and their records for Kernlight.pas."""
import re

from cpp_headers import Definition, Method, Variable
from layout import NOTICE, call, camel, identifier, remarked, wrap

TYPES = {
    "uint32_t": "Cardinal", "int64_t": "Int64", "uint64_t": "UInt64", "double": "Double", "char": "AnsiChar",
    "Result": "HResult", "void*": "Pointer", "const void*": "Pointer", "const char*": "PAnsiChar",
    "const char* const*": "PPAnsiChar", "void* const*": "PPointer", "const double*": "PDouble",
}
# IUnknown has them.
UNKNOWN_METHODS = ["query", "add_ref", "release"]


def member(name: str) -> str:
    return identifier(camel(name))


def type_name(cpp: str) -> str:
    if cpp in TYPES:
        return TYPES[cpp]
    if re.fullmatch(r"I[A-Z]\w+", cpp):
        return "IKnl" + cpp[1:]
    if re.fullmatch(r"[A-Z]\w+", cpp):
        return "TKnl" + cpp
    raise ValueError(f"the C++ type '{cpp}' has no Pascal type yet")


def declaration(parameter: Variable) -> str:
    name = "Made" if parameter.name == "out" else member(parameter.name)
    cpp = parameter.type
    if cpp == "const char*":
        return f"const {name}: UTF8String"
    if cpp in TYPES or not cpp.endswith("*"):
        return f"{name}: {type_name(cpp)}"
    if cpp == "double*" and parameter.name == "values":
        return f"{name}: PDouble"
    if re.fullmatch(r"I[A-Z]\w+\*", cpp):
        return f"const {name}: {type_name(cpp[:-1])}"
    if cpp.startswith("const "):
        return f"{name}: PKnl{cpp[6:-1]}"
    if cpp.endswith("**"):
        return f"out {name}: {'Pointer' if cpp == 'void**' else type_name(cpp[:-2])}"
    # A record comes in with its size set.
    return f"{'out' if cpp[:-1] in TYPES else 'var'} {name}: {type_name(cpp[:-1])}"


def method_lines(method: Method) -> list[str]:
    head = f"{'procedure' if method.result == 'void' else 'function'} {member(method.name)}"
    tail = "; stdcall;" if method.result == "void" else f": {type_name(method.result)}; stdcall;"
    parameters = [declaration(parameter) for parameter in method.parameters]
    return wrap(method.comment, "    // ") + call(head, parameters, ";", tail, "    ")


def interface_lines(interface: Definition) -> list[str]:
    methods = interface.methods
    if not interface.base:
        if [method.name for method in methods[:3]] != UNKNOWN_METHODS:
            raise ValueError(f"{interface.name} does not start with IUnknown's methods")
        methods = methods[3:]
    base = type_name(interface.base) if interface.base else "IUnknown"
    return [f"  {type_name(interface.name)} = interface({base})", f"    ['{{{interface.guid}}}']",
            *(line for method in methods for line in method_lines(method)), "  end;"]


def enum_lines(enum: Definition) -> list[str]:
    lines = [f"  {type_name(enum.name)} = ("]
    for value in enum.values:
        lines += remarked(f"    {member(value.name)} = {value.number}{',' * (value != enum.values[-1])}",
                          value.comment)
    return lines + ["  );"]


def record_lines(struct: Definition) -> list[str]:
    lines = [f"  PKnl{struct.name} = ^{type_name(struct.name)};", f"  {type_name(struct.name)} = record"]
    variants = [field for field in struct.fields if field.in_union]
    if variants and struct.fields[-len(variants):] != variants:
        raise ValueError(f"the union of {struct.name} is not at its end")
    for field in struct.fields:
        kind = "Pointer" if field.type.endswith("*") else type_name(field.type)
        text = f"{member(field.name)}: {f'array[0..{field.elements - 1}] of ' * bool(field.elements)}{kind}"
        if field.in_union:
            lines += ["    case Integer of"] * (field == variants[0])
            text = f"  {variants.index(field)}: ({text})"
        lines += remarked(f"    {text};", field.comment)
    return lines + ["  end;"]


def default_of(field: Variable, structs: dict[str, Definition]) -> str:
    if field.elements:
        return "''" if field.type == "char" else "(" + ", ".join(["0"] * field.elements) + ")"
    if field.type in structs:
        inner = structs[field.type].fields
        values = re.findall(r"\w+", field.default) or [default_of(part, structs) for part in inner]
        return "(" + "; ".join(f"{member(a.name)}: {b}" for a, b in zip(inner, values, strict=True)) + ")"
    if match := re.fullmatch(r"sizeof\((\w+)\)", field.default):
        return f"SizeOf({type_name(match[1])})"
    if match := re.fullmatch(r"(\w+)::(\w+)", field.default):
        return f"{type_name(match[1])}.{member(match[2])}"
    return str(int(field.default, 0))


def constant_lines(struct: Definition, structs: dict[str, Definition]) -> list[str]:
    lines = []
    for value in struct.values:
        lines += remarked(f"  Knl{struct.name}{camel(value.name)} = {value.number};", value.comment)
    if struct.starts_with_size:
        values = [f"{member(field.name)}: {default_of(field, structs)}" for field in struct.fields]
        lines += call(f"KnlDefault{struct.name}: {type_name(struct.name)} = ", values, ";", ";", "  ")
    return lines


def write(definitions: list[Definition]) -> str:
    named = {definition.name: definition for definition in definitions}
    codes = named.pop("Result")
    del named["Guid"]
    structs = {name: definition for name, definition in named.items() if definition.kind == "struct"}
    interfaces = [definition for definition in named.values() if definition.kind == "interface"]

    lines = wrap(NOTICE.format("the C++ headers, whose spelling the comments keep"), "// ")
    lines += ["", "const", *wrap(codes.comment, "  // ")]
    for code in codes.values:
        lines += remarked(f"  Knl{camel(code.name)} = HResult(${code.number:08X});", code.comment)
    lines += ["", "type", *(f"  {type_name(each.name)} = interface;" for each in interfaces), ""]
    for kind, writer in ("enum", enum_lines), ("struct", record_lines), ("interface", interface_lines):
        for definition in named.values():
            if definition.kind == kind and (definition.fields or kind != "struct"):
                lines += wrap(definition.comment, "  // ") + writer(definition) + [""]
    lines += ["const", "  // The records' flags, and their defaults, which have Size set."]
    for struct in *structs.values(), *interfaces:
        lines += constant_lines(struct, structs)
    return "\n".join(lines) + "\n"
