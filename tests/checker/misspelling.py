"""Misspells the names in bundled files, one at a time.

`python -m checker.misspelling [PATTERN]`, run in tests/, tries every one in the files that match, and says
where each is caught.
"""

import functools
import re
import sys
from pathlib import Path
from typing import NamedTuple

from rulewright import resources
from rulewright.api.loading import files, folders
from rulewright.api.loading.rulesets import Ruleset, load
from rulewright.api.playing.scenarios import Scenario, overlaid, ruleset_for
from rulewright.api.validation.examples import scenario_of
from rulewright.api.validation.spelling import Speller
from rulewright.checker.book_entry import check_book_entry
from rulewright.diagnostics import Place, Report, Source
from rulewright.syntax.data import Mapping, read_yaml
from rulewright.syntax.parser import parse_file
from rulewright.syntax.schema import read_checked
from rulewright.syntax.tree import Word

# For each form, the part that brings in a new name or label. Its author may spell that as they like.
DECLARES = {
    **dict.fromkeys(["kind", "enumeration", "record", "condition", "value", "pool", "result", "rule"], 0),
    **dict.fromkeys(["stacking", "policy", "parameter", "modifier", "requires", "source"], 0),
    **dict.fromkeys(["action", "row", "field", "tier"], 1),
}
PROSE = ("name", "description", "credit", "reason", "printed", "note", "title", "size_is")
WORD = re.compile(r"(?<![\w])(?![dD]\d)[^\W\d_][^\W\d]+")


class Slip(NamedTuple):
    folder: Path
    file: Path
    place: Place
    declares: bool

    def __str__(self):
        return f"{self.place} {self.place.text}"


def _words(place, skipping=()):
    for word in WORD.finditer(place.source.text, place.start, place.end):
        if not any(each.start <= word.start() < each.end for each in skipping):
            yield Place(place.source, *word.span())


def _in_rules(source):
    prose, declared = [], []
    for node in (each for root in parse_file(source, Report()) for each in root.walk()):
        words = [part for part in node.parts if isinstance(part, Word)]
        if node.form == "say":
            start = words[0].place.start
            for text in re.finditer(r'["}][^{}]*| times [^}]*(?=\})', words[0].place.text):
                prose.append(Place(source, start + text.start(), start + text.end()))
        elif node.form == "bare" and node.parts[0].form == "text":
            prose.append(node.place)
        elif node.form == "otherwise" and node.parts[1].form == "text":
            declared.append(node.parts[1].place)
        elif node.form in ("note", "field"):
            prose += [each.place for each in words if each.quoted]
        if node.form == "enumeration":
            declared.append(node.parts[1].place)
        if node.form == "assign":
            declared += [each.place for each in node.parts[0].parts if each.form == "name"]
        if (
            node.form in DECLARES
            and node.parts[1:]
            and isinstance(name := node.parts[DECLARES[node.form]], Word)
        ):
            declared.append(name.place)
    prose += [
        Place(source, *each.span(1)) for each in re.finditer(r'"[^"\n]*"|(#.*)', source.text) if each[1]
    ]
    for place in _words(source.whole(), prose):
        yield place, any(each.start <= place.start < each.end for each in declared)


def _in_yaml(data, is_table, path=()):
    if isinstance(data, Word):
        for each in _words(data.place):
            before = each.source.text[: each.start]
            # Only the gaps of a phrase are names.
            if "phrases" not in path or before.endswith("{"):
                yield each, path[-1:] == ("values",) or before.endswith('otherwise "')
    elif isinstance(data, Mapping):
        for key, value in data.items():
            named = path[-1:] in [("sides",), ("fighters",), ("results",), ("invariants",)]
            declares = named or (len(path) == 1 and (is_table or path == ("options",)))
            yield from ((each, declares) for each in _words(key.place))
            if key not in PROSE:
                yield from _in_yaml(value, is_table, (*path, key))
    else:
        for each in data:
            yield from _in_yaml(each, is_table, path)


def slips():
    for folder in folders.rulesets_in(resources.RULESETS):
        for file in sorted([*folder.rglob("*.rules"), *folder.rglob("*.yaml")]):
            source = files.read(file)
            is_table = file.parent == folder
            found = _in_rules(source) if file.suffix == ".rules" else _in_yaml(read_yaml(source), is_table)
            yield from (Slip(folder, file, *each) for each in found)


@functools.cache
def _loaded(folder, *homebrew):
    return load(folder, homebrew)


def _changed(texts, source):
    def swapped(each):
        return source if each and each.name == source.name else each

    rules, tables = ([swapped(each) for each in group] for group in (texts.rules, texts.tables))
    return texts._replace(rules=rules, tables=tables, manifest=swapped(texts.manifest))


def _check(slip, source, report):
    """What `check` does with the file, less what the slip cannot have changed."""
    if slip.file.parent.name not in ("scenarios", "examples"):
        homebrew = [slip.file] if slip.file.parent.name == "homebrew" else []
        sound = _loaded(slip.folder, *homebrew)
        added = [_changed(each, source) for each in sound.homebrew]
        for each in added:
            folders.bases_of(each)
        ruleset = Ruleset(_changed(sound.base, source), added, report)
        check_book_entry(ruleset.game, ruleset.manifest.get("book", {}), report)
        return
    spec = read_checked(source, slip.file.parent.name[:-1])
    homebrew = [slip.file.parent / each for each in spec.get("with", [])]
    if "ruleset" in spec or not all(each.exists() for each in homebrew):
        ruleset_for(slip.file, spec)
    ruleset = _loaded(slip.folder, *homebrew)
    if slip.file.parent.name == "scenarios":
        Scenario(ruleset, spec)
        return
    examples = spec.get("examples", [spec])
    last = [each for each in examples if each.place.start <= slip.place.start][-1:]
    for each in last or examples:
        example = overlaid(spec, each)
        Speller(scenario_of(ruleset, example, slip.file), report).check(example)


class _Caught(Exception):
    pass


class _Watch(Report):
    """Ends the checking as soon as a line is shown, which saves most of the time."""

    def __init__(self, place):
        super().__init__()
        self.line = place.source.name, place.line

    def add(self, diagnostic):
        if any(
            (each.source.name, each.line) == self.line
            for each in (diagnostic.place, diagnostic.see_also)
            if each
        ):
            raise _Caught
        super().add(diagnostic)


def outcome(slip, letter="q"):
    """`here` if a diagnostic shows the slip's line, `elsewhere` if only other lines, and `missed` if none."""
    sound, start, end = slip.place
    middle = (start + end) // 2
    source, report = (
        Source(sound.name, f"{sound.text[:middle]}{letter}{sound.text[middle:]}"),
        _Watch(slip.place),
    )
    try:
        with report:
            _check(slip, source, report)
    except _Caught:
        return "here"
    return "elsewhere" if report.diagnostics else "missed"


if __name__ == "__main__":
    for slip in slips():
        if re.search("".join(sys.argv[1:]), str(slip.file)):
            print(outcome(slip), "declares" if slip.declares else "uses", slip, flush=True)
