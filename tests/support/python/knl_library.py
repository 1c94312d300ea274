"""The flat C API through ctypes, as its header declares it.

KERNLIGHT_PREFIX names the build tree or an installed one.
"""
import ctypes
import os
import pathlib
import re
from typing import Any

PREFIX = pathlib.Path(os.environ["KERNLIGHT_PREFIX"])
_HEADER = (PREFIX / "include/kernlight/kernlight_c.h").read_text()
_LIBRARY = ctypes.CDLL(str(PREFIX / "lib/libkernlight_c.so.0"))
_NUMBERS: dict[str, Any] = {
    "int": ctypes.c_int, "knl_status": ctypes.c_int, "unsigned int": ctypes.c_uint, "double": ctypes.c_double,
    "knl_int64": ctypes.c_int64, "knl_uint64": ctypes.c_uint64, "knl_handle": ctypes.c_uint64}

CONSTANTS = {name: int(value) for name, value in re.findall(r"#define KNL_(\w+) \(?(-?\d+)", _HEADER)}
# The types of each function's parameters, by its name without the prefix.
FUNCTIONS = {name: [each.strip().rsplit(None, 1)[0] for each in parameters.split(",") if each != "void"]
             for name, parameters in re.findall(r"KNL_CALL knl_(\w+)\(([^)]*)\)", _HEADER)}
for _name, _types in FUNCTIONS.items():
    getattr(_LIBRARY, "knl_" + _name).argtypes = [_NUMBERS.get(each, ctypes.c_void_p) for each in _types]


class Error(Exception):
    """`kind` is a KNL_ERROR_KIND_ name in lower case: "invalid_argument"."""

    def __init__(self, status: int) -> None:
        super().__init__(text("error_message", status))
        self.status = status
        self.kind = name_of("ERROR_KIND_", get("error_kind", status))


def name_of(group: str, value: int) -> str:
    return next(str(name[len(group):]).lower() for name, each in CONSTANTS.items()
                if name.startswith(group) and each == value)


def _converted(value: Any) -> Any:
    if isinstance(value, (str, os.PathLike)):
        return os.fsencode(value)
    return value.ctypes.data if hasattr(value, "ctypes") else getattr(value, "handle", value)


def call(name: str, *arguments: Any) -> None:
    """Takes strings, paths, NumPy arrays and objects with a handle as they are."""
    status = getattr(_LIBRARY, "knl_" + name)(*map(_converted, arguments))
    if status != 0:
        raise Error(status)


def get(name: str, *arguments: Any) -> Any:
    """Gives what the function puts in its remaining parameters: a number, or a tuple of them."""
    places = [_NUMBERS[each.rstrip("*")]() for each in FUNCTIONS[name][len(arguments):]]
    call(name, *arguments, *map(ctypes.byref, places))
    return places[0].value if len(places) == 1 else tuple(each.value for each in places)


def text(name: str, *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(get(name, *arguments, None, 0) + 1)
    call(name, *arguments, buffer, len(buffer), None)
    return buffer.value.decode(errors="replace")
