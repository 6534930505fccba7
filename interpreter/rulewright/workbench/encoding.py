"""Turns edited text back into bytes, the way that its file was written."""

from __future__ import annotations

import codecs
import difflib
import os
import re
import unicodedata

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_BREAK = re.compile(r"\r\n?|\n")


def encoded_like(original: bytes, text: str) -> bytes:
    """Lines that were not edited keep their very bytes. The rest end as most of the file's do."""
    mark = next((each for each in _MARKS if original.startswith(each)), b"")
    encoding = _MARKS.get(mark, "utf-8")
    written = original.removeprefix(mark).decode(encoding)
    breaks = _BREAK.findall(written)
    ending = max(dict.fromkeys(breaks), key=breaks.count, default=os.linesep)
    old, new = _LINE.findall(written), _LINE.findall(text)
    as_read = [unicodedata.normalize("NFC", _BREAK.sub("\n", each)) for each in old]
    lines = [each.replace("\n", ending) for each in new]
    for was_at, is_at, count in difflib.SequenceMatcher(None, as_read, new).get_matching_blocks():
        lines[is_at : is_at + count] = old[was_at : was_at + count]
    return mark + "".join(lines).encode(encoding, "replace")
