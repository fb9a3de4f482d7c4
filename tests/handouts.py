"""Reads the handouts' Markdown, for the tests that check it."""

import re

from kit import ROOT

FOLDER = ROOT / "handouts"
FOR_STUDENTS = sorted(FOLDER.glob("*.md"))
PAGES = FOR_STUDENTS + sorted(FOLDER.glob("instructor/*.md"))
LABS = sorted(FOLDER.glob("[1-9]-*.md"))
CODE_BLOCK = re.compile(
    r"(?:^<!-- ([^\n]*) -->\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL
)


def headings(page):
    return re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page.read_text()), re.MULTILINE)


def code_blocks(page, language):
    """Pairs of the note that stands before a block, or "", and the block's text."""
    blocks = CODE_BLOCK.findall(page.read_text())
    return [(note, text) for note, kind, text in blocks if kind == language]
