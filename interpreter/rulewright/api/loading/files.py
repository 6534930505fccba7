"""Reads and writes users' files."""

from __future__ import annotations

import functools
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import webencodings

from rulewright import limits, resources
from rulewright.diagnostics import Place, Source, error

YAML_SUFFIXES = (".yaml", ".yml")


# An unchanged file gives the same Source again, and so is not parsed again.
_source = functools.lru_cache(maxsize=256)(Source)


def shown(path: Path) -> str:
    """A path as short as it can be while still leading to the file."""
    path = Path(os.path.abspath(path))
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def real(path: Path) -> Path:
    """`Path.resolve` raises on links that go round in a circle."""
    return Path(os.path.realpath(path))


def home_of(file: Path) -> Path:
    """A file's folder; or for a scenario or an example, the one above."""
    folder = Path(os.path.abspath(file)).parent
    return folder.parent if folder.name in ("scenarios", "examples") else folder


def read(path: Path, inside: Path | None = None) -> Source:
    """Refuses a link that leads out of `inside`, which by default is the file's home."""
    nowhere = Source(shown(path), "").whole()
    if not real(path).is_relative_to(real(inside or home_of(path))):
        raise error("file", "This is a link to a file outside its folder.", nowhere, "Copy the file in.")
    if not os.path.isfile(path):
        raise error("file", "There is no such file.", nowhere, "Check the path, and where any link leads.")
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as problem:
        raise error("file", f"This cannot be read: {problem.strerror}.", nowhere) from None
    if len(data) > limits.FILE_BYTES:
        raise error("limit", f"This file is over {limits.FILE_BYTES:,} bytes.", nowhere, "Split it up.")
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as problem:
        start = len(problem.object[: problem.start].decode(problem.encoding, "replace"))
        source = Source(shown(path), problem.object.decode(problem.encoding, "replace"))
        raise error(
            "encoding", "This is not UTF-8 text.", Place(source, start, start + 1), "Save the file as UTF-8."
        ) from None
    return _source(shown(path), unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)))


def files_in(folder: Path, suffixes: Iterable[str]) -> list[Path]:
    """Not hidden ones, nor the lock and backup files that editors leave."""
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return [
        path
        for path in found
        if path.suffix.lower() in suffixes and path.name[0] not in ".~#" and not path.is_dir()
    ]


def bundled(name: str) -> Path | None:
    path = resources.RULESETS / name
    return path if re.fullmatch(r"[\w-]+(/[\w.-]*\w)*/?", name) and os.path.exists(path) else None


def write(path: Path, text: str | bytes) -> None:
    """Whole or not at all. A file that it replaces keeps its permissions, and a link stays one."""
    path = real(path) if path.is_symlink() else path
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.unlink(missing_ok=True)
        if isinstance(text, bytes):
            draft.write_bytes(text)
        else:
            draft.write_text(text, encoding="utf-8")
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as problem:
        raise error(
            "file", f"This cannot be written: {problem.strerror}.", Source(shown(path), "").whole()
        ) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
