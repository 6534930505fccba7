"""The fenced blocks of the pages under docs/."""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[2] / "docs"


class Block(NamedTuple):
    language: str
    note: str
    text: str


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return [Block(*found) for found in re.findall(r"^```(\w*) ?([^\n]*)\n(.*?)^```$", text, re.S | re.M)]


def written_in(language, page):
    return [block.text for block in blocks(page) if block.language == language]
