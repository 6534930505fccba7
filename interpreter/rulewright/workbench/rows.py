"""Reads and rewrites the cells of one row in its file's text, leaving the rest as it was written."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import yaml

from rulewright.api.loading.rulesets import Ruleset
from rulewright.checker.tiers import flattened
from rulewright.diagnostics import NOWHERE, Report, Source, misuse
from rulewright.program.model import Kind, plural, slug
from rulewright.syntax.data import Mapping, read_yaml
from rulewright.syntax.parser import parse_file
from rulewright.syntax.tree import Node, Word
from rulewright.workbench.differences import as_rules

_BY_HAND = "Edit it in the text."


def heading_of(kind: Kind) -> str:
    return "profiles" if kind.name == "fighter" else plural(kind.name)


def row_in(source: Source, ruleset: Ruleset, kind: Kind, label: str) -> YamlRow | RulesRow:
    is_rules = source.name.lower().endswith(".rules")
    return RulesRow(source, kind, label, ruleset) if is_rules else YamlRow(source, kind, label)


def _spliced(source: Source, start: int, end: int, text: str) -> Source:
    return Source(source.name, source.text[:start] + text + source.text[end:])


def _line_end(text: str, at: int) -> int:
    return at + len(text[at:].partition("\n")[0])


def _end(node: Any) -> int:
    """PyYAML ends a block, of cells or of text, at the next token: past any line breaks and comments."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        return len(node.end_mark.buffer[: node.end_mark.index].rstrip())
    return _end(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])


def _entry(mapping: Any, *names: str) -> Any:
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else []
    return next((pair for pair in pairs if slug(pair[0].value) in map(slug, names)), None)


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[-+]?\w[\w +\-./']*", text)
    return text if is_plain else "'" + text.replace("'", "''") + "'"


def _words(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_words(each)}" for key, each in value.items()) + "}"
    return ", ".join(map(_words, value)) if isinstance(value, list) else str(value)


class YamlRow(NamedTuple):
    source: Source
    kind: Kind
    label: str

    def _table(self) -> Any:
        read_yaml(self.source)  # It reports slips, and refuses what is too deep to compose.
        table = _entry(yaml.compose(self.source.text, yaml.SafeLoader), heading_of(self.kind), self.kind.name)
        if table is None:
            raise misuse(f"`{self.source.name}` no longer has `{heading_of(self.kind)}`.")
        return table

    def cells(self) -> dict[str, str]:
        key, rows = self._table()
        row, data = _entry(rows, self.label), read_yaml(self.source)
        cells = data[key.value][row[0].value.strip()] if row and isinstance(data, Mapping) else None
        return {slug(key): _words(each) for key, each in cells.items()} if isinstance(cells, Mapping) else {}

    def changed(self, cells: dict[str, str], like: str = "") -> YamlRow:
        """An empty cell is taken out. A row that is not there is added."""
        row, table = self, self._table()
        # An alias has the place of its anchor, so an edit would land there.
        if any(isinstance(each, yaml.AliasEvent) for each in yaml.parse(self.source.text, yaml.SafeLoader)):
            raise misuse("The form cannot rewrite a file that has aliases.", _BY_HAND)
        if _entry(table[1], self.label) is None:
            row = self._with(table, _scalar(self.label), "{}")
            cells = ({"like": like} if like else {}) | cells
        for name, text in cells.items():
            field = self.kind.fields.get(name)
            if field and field.per and text.startswith("{"):
                written = text
            elif field and field.type.form == "list" and text:
                written = f"[{', '.join(_scalar(each.strip()) for each in text.split(','))}]"
            else:
                written = text and _scalar(text)
            row = row._with(_entry(row._table()[1], self.label), name, written)
        return row

    def _with(self, owner: Any, name: str, written: str) -> YamlRow:
        (label, mapping), text = owner, self.source.text
        found = _entry(mapping, name)
        if found and written:
            edit = found[0].end_mark.index, _end(found[1]), f": {written}"
        elif found:
            at = mapping.value.index(found)
            if at and mapping.flow_style:
                edit = _end(mapping.value[at - 1][1]), _end(found[1]), ""
            elif mapping.value[1:] and not mapping.flow_style:
                # Its line goes whole, with its own comment.
                start, end = text.rindex("\n", 0, found[0].start_mark.index), _line_end(text, _end(found[1]))
                return self._replace(source=_spliced(self.source, start, end, ""))
            elif mapping.value[1:]:
                edit = found[0].start_mark.index, mapping.value[1][0].start_mark.index, ""
            else:
                edit = label.end_mark.index, _end(mapping), ": {}"
        elif not written:
            return self
        elif not (isinstance(mapping, yaml.MappingNode) and mapping.value):
            edit = label.end_mark.index, _end(mapping), f": {{{name}: {written}}}"
        elif mapping.flow_style:
            end = _end(mapping.value[-1][1])
            edit = end, end, f", {name}: {written}"
        else:
            end = _line_end(text, _end(mapping))
            edit = end, end, f"\n{' ' * mapping.value[0][0].start_mark.column}{name}: {written}"
        if re.search(r"\s#", re.sub(r"'[^'\n]*'|\"[^\"\n]*\"", "", text[edit[0] : edit[1]])):
            raise misuse(f"Changing `{name}` here would take a comment with it.", _BY_HAND)
        return self._replace(source=_spliced(self.source, *edit))


class RulesRow(NamedTuple):
    source: Source
    kind: Kind
    label: str
    ruleset: Ruleset

    def _node(self) -> Node | None:
        report = Report()
        nodes = [each for node in parse_file(self.source, report) for each in node.walk()]
        report.raise_errors()
        rows = [each for each in nodes if each.form == "row" and each.parts[0] == self.kind.name]
        return next((each for each in reversed(rows) if slug(each.parts[1]) == slug(self.label)), None)

    def _lines(self) -> dict[str, Node]:
        node = self._node()
        lines = flattened(node.parts[3].parts) if node and node.parts[3] else []
        return {slug(each.parts[0].text): each for each in lines if each.form == "assign"}

    def cells(self) -> dict[str, str]:
        return {name: line.parts[1].text.replace('"', "") for name, line in self._lines().items()}

    def changed(self, cells: dict[str, str], like: str = "") -> RulesRow:
        row = self
        if self._node() is None:
            head = f'{self.kind.name} "{self.label}"' + (f' like "{like}"' if like else "")
            row = self._replace(source=Source(self.source.name, f"{self.source.text.rstrip()}\n\n{head}\n"))
        for name, text in cells.items():
            row = row._with(name, text)
        return row

    def _assignment(self, name: str, text: str) -> str:
        cell = Mapping.at(NOWHERE, {Word.at(name, NOWHERE): Word.at(text, NOWHERE)})
        row = Node("table_row", [self.kind.name, self.label, cell], NOWHERE)
        return as_rules(self.ruleset, row).splitlines()[-1].strip()

    def _with(self, name: str, text: str) -> RulesRow:
        node, line = self._node(), self._lines().get(name)
        if node is None or not (line or text):
            return self
        start, written = node.place.start, node.place.text.rstrip()
        end, indent = start + len(written), re.search(r"\n([ \t]+)[^\s#]", written)
        has_block = bool(node.parts[3] and node.parts[3].parts)
        if line and text:
            edit = line.place.start, line.place.end, self._assignment(name, text)
        elif line:
            before, after = written[: line.place.start - start], written[line.place.end - start :]
            if re.match(r"\s*;", after):
                rest = before + after.lstrip("; ")
            elif re.search(r"\n[ \t]*\Z", before):
                # Its line goes whole, with its own comment.
                rest = before[: before.rindex("\n")] + after[_line_end(after, 0) :]
                end = _line_end(self.source.text, end) if "\n" not in after else end
            else:
                rest = before.rstrip("; \t") + after
            edit = start, end, re.sub(r'\A((?:"[^"]*"|[^\n#"])*):((\s*#.*)*)\Z', r"\1\2", rest)
        elif has_block and not indent:
            edit = end, end, f"; {self._assignment(name, text)}"
        elif indent:
            end = _line_end(self.source.text, end)
            edit = end, end, f"\n{indent[1]}{self._assignment(name, text)}"
        else:
            edit = end, end, f":\n    {self._assignment(name, text)}"
        return self._replace(source=_spliced(self.source, *edit))
