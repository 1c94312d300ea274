"""The manual's pages, and their headings and fenced blocks."""
import dataclasses
import pathlib
import re
import textwrap

ROOT = pathlib.Path(__file__).resolve().parents[2]
FENCED = re.compile(r"^ *(?P<fence>```+|~~~+)(?P<language>.*)\n(?P<code>(?s:.*?))^ *(?P=fence)$",
                    re.MULTILINE)
HEADING = re.compile(r"^#+ +(.*)$", re.MULTILINE)


def anchor(heading):
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


@dataclasses.dataclass
class Block:
    page: pathlib.Path
    line: int  # Of the code's first line.
    section: str  # The anchor of the heading above it.
    language: str
    code: str
    file: str  # The name after "Save ... as", if the text before the block ends so.

    def __str__(self):
        return f"{self.page.name}:{self.line}"

    def has(self, pattern):
        return bool(re.search(pattern, self.code, re.MULTILINE))


class Page:
    def __init__(self, path):
        self.path = path
        text = path.read_text("utf-8")
        # Blanks keep the offsets, and a comment in a block from passing for a heading.
        self.prose = FENCED.sub(lambda found: " " * len(found[0]), text)
        assert not re.search(r"^[ >]*(```|~~~)", self.prose, re.MULTILINE), f"{path} has a stray fence"
        self.blocks = []
        for found in FENCED.finditer(text):
            headings = HEADING.findall(self.prose, 0, found.start()) or [""]
            saved = re.search(r"[Ss]ave\s[^.`]*as\s`([^`]+)`:\s*\Z", text[:found.start()])
            self.blocks.append(Block(
                path, text.count("\n", 0, found.start("code")) + 1, anchor(headings[-1]),
                found["language"].strip(), textwrap.dedent(found["code"]), saved[1] if saved else ""))

    def __str__(self):
        return self.path.name

    def anchors(self):
        names = [anchor(heading) for heading in HEADING.findall(self.prose)]
        repeats = [names[:index].count(name) for index, name in enumerate(names)]
        return {f"{name}-{repeat}" if repeat else name for name, repeat in zip(names, repeats)}


README = Page(ROOT / "README.md")
TUTORIAL = Page(ROOT / "docs/tutorial.md")
PAGES = [README, *map(Page, sorted(ROOT.glob("docs/**/*.md")))]
