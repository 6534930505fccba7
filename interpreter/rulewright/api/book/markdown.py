"""A rulebook as Markdown, with GitHub's tables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulewright.api.book.parts import Card, Front, Line, Section, Table
from rulewright.diagnostics import printable

# Markup anywhere; what starts a list or a rule; and what GitHub would turn into a link.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|#~&$@]|^[-+=]|:(?=//)|(?<=www)\.")


def _plain(text: str) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)


def _marked(text: str, mark: str) -> str:
    return f"{text} *({mark})*" if mark else text


def as_markdown(front: Front, sections: list[Section]) -> str:
    blocks = [f"# {_plain(front.title)}", _plain(front.description), _plain(front.credit)]
    blocks += [f"With homebrew: {_plain(', '.join(front.homebrew))}"] if front.homebrew else []
    for section in sections:
        blocks += [f"## {section.title}", "\n".join(_lines(section.lines))]
        blocks += [block for card in section.cards for block in _card(card)]
        blocks += [block for table in section.tables for block in _table(table)]
    return printable("\n\n".join(filter(None, blocks)) + "\n")


def _lines(lines: Sequence[Line], depth: int = 0) -> Iterator[str]:
    for line in lines:
        lead = f"**{_plain(line.lead)}** " if line.lead else ""
        yield _marked(f"{'  ' * depth}- {lead}{_plain(line.text)}".rstrip(), line.mark)
        yield from _lines(line.children, depth + 1)


def _card(card: Card) -> Iterator[str]:
    yield _marked(f"### {_plain(card.title)}", card.mark)
    yield _plain(card.description)
    figures = [("Costs", card.cost), *card.figures, ("Tags", ", ".join(card.tags))]
    yield " \u00b7 ".join(f"**{_plain(name)}** {_plain(value)}" for name, value in figures if value)
    for heading, lines in card.parts.items():
        yield f"**{heading}**" if heading and lines else ""
        yield "\n".join(_lines(lines))
    for table in card.chances:
        yield from _table(table)


def _table(table: Table) -> Iterator[str]:
    yield f"### {_plain(table.title)}" if table.title else ""
    rows = [list(map(_plain, table.headings)), ["---"] * len(table.headings)]
    rows += [[_marked(_plain(row.cells[0]), row.mark), *map(_plain, row.cells[1:])] for row in table.rows]
    yield "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
    yield _plain(table.note)
