"""What the manual points to: files, headings and the product's messages."""
import re
import urllib.parse

import pytest

import knl
from pages import HEADING, PAGES, ROOT, Page

PRODUCT = ("sdk", "backend_*", "bindings_c", "cameras", "cli", "files", "imaging", "live_view", "qt_viewer",
           "workflow")
STRING = r'"(?:[^"\\\n]|\\.)*"'


def dead_links(page):
    prose = re.sub(r"`[^`]*`", "", page.prose)
    for link in re.findall(r"\]\(([^)\s]+)", prose) + re.findall(r"^\[[^\]]+\]: +(\S+)", prose, re.MULTILINE):
        parts = urllib.parse.urlsplit(link)
        if parts.scheme:
            continue
        target = page.path.parent / urllib.parse.unquote(parts.path) if parts.path else page.path
        if not target.exists() or parts.fragment and parts.fragment not in Page(target).anchors():
            yield link


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert list(dead_links(page)) == []


def test_a_dead_link_is_caught(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("# One, `two`\n[a](#one-two) [b](page.md#one-two) [c](gone.md) [d](page.md#comment)\n"
                    "```sh\n# comment\n```\n")
    assert list(dead_links(Page(path))) == ["gone.md", "page.md#comment"]


def test_every_operation_has_a_heading_in_the_pages_of_operations():
    words = {word for page in PAGES
             if page.path.parent == ROOT / "docs/operations" or page.path == ROOT / "docs/cookbook.md"
             for heading in HEADING.findall(page.prose) for word in re.findall(r"\w+", heading)}
    assert [name for name in knl.operation_names() if name not in words] == []


def strings(source):
    """Its literals, with neighbours joined as the compiler joins them. Comments do not count."""
    tokens = re.findall(rf"//.*|/\*(?s:.*?)\*/|'(?:[^'\\]|\\.)'|((?:{STRING}\s*)+)", source)
    return ["".join(each[1:-1] for each in re.findall(STRING, run)) for run in tokens if run]


def test_a_message_is_read_across_lines_but_not_from_a_comment():
    assert strings('fail(\'"\', "no " \n  "device"); // "old words"') == ["no device"]


def test_every_message_that_troubleshooting_quotes_is_in_the_source():
    source = "\n".join(text for folder in PRODUCT for path in ROOT.glob(f"{folder}/**/*.[ch]pp")
                       for text in strings(path.read_text("utf-8")))
    prose = Page(ROOT / "docs/troubleshooting.md").prose
    tables = re.findall(r"^\| message \|.*\n.*\n((?:\|.*\n)+)", prose, re.MULTILINE)
    rows = [re.findall(r"`([^`]+)`", row.split("|")[1]) for table in tables for row in table.splitlines()]
    assert rows and all(rows)
    assert [quote for row in rows for quote in row if quote not in source] == []
