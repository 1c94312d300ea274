"""Line breaking and Pascal's spelling, for all that is generated."""
import textwrap

WIDTH = 110
NOTICE = "Written by bindings_c/generate/generate.py from {}. Do not edit it."

RESERVED = frozenset("""
    and array as asm begin case class const constructor destructor dispinterface div do downto else end except
    exports file finalization finally for function goto if implementation in inherited initialization inline
    interface is label library mod nil not object of or out packed procedure program property raise record
    repeat resourcestring result set shl shr string then threadvar to try type unit until uses var while with
    xor""".split())


def wrap(text: str, first: str, later: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=later or first,
                         break_long_words=False, break_on_hyphens=False)


def fill(pieces: list[str], first: str, later: str) -> list[str]:
    """Joins pieces with spaces, and breaks lines only between them."""
    lines = wrap(" ".join(piece.replace(" ", "\0") for piece in pieces), first, later)
    return [line.replace("\0", " ") for line in lines]


def call(head: str, items: list[str], separator: str, tail: str, indent: str = "") -> list[str]:
    """`head(items)tail`, or `head` and `tail` alone if there are no items."""
    pieces = [item + separator for item in items[:-1]] + [items[-1] + ")" + tail] if items else [tail]
    pieces[0] = head + "(" * bool(items) + pieces[0]
    return fill(pieces, indent, indent + "    ")


def remarked(line: str, comment: str) -> list[str]:
    """A line of Pascal or C99 with its comment beside it, or above it if that is too long."""
    beside = f"{line} // {comment}" if comment else line
    indent = line[:len(line) - len(line.lstrip())]
    return [beside] if len(beside) <= WIDTH else wrap(comment, indent + "// ") + [line]


def camel(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def identifier(name: str, taken: frozenset[str] = frozenset()) -> str:
    """Pascal ignores case, so a name that C allows may need an underscore."""
    return name + "_" * (name.lower() in RESERVED | taken)
