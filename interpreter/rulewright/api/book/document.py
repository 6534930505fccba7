"""A finished rulebook, and its formats."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from rulewright.api.book.html import as_html
from rulewright.api.book.markdown import as_markdown
from rulewright.api.book.parts import Front, Section
from rulewright.api.loading import files
from rulewright.api.loading.folders import PathLike
from rulewright.api.telling.results import Printable
from rulewright.diagnostics import misuse

_FORMATS = {".html": as_html, ".htm": as_html, ".md": as_markdown, ".markdown": as_markdown}


@dataclass(repr=False)
class Book(Printable):
    front: Front
    sections: list[Section]

    def to_html(self) -> str:
        return as_html(self.front, self.sections)

    def to_markdown(self) -> str:
        return as_markdown(self.front, self.sections)

    __str__ = to_markdown

    def save(self, file: PathLike) -> None:
        """As HTML or Markdown, by the file's suffix."""
        path = Path(file)
        if path.suffix.lower() not in _FORMATS:
            raise misuse(f"`{path}` does not say what format to write.", "End it in `.html` or `.md`.")
        files.write(path, _FORMATS[path.suffix.lower()](self.front, self.sections))
