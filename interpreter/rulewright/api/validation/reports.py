"""The outcome of `check` or `test`, in the formats that CI systems read."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from rulewright.api.validation.checking import Checked
from rulewright.diagnostics import Diagnostic, misuse, printable

if TYPE_CHECKING:
    from rulewright.api.validation.testing import Tested

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


class _Entry(NamedTuple):
    name: str
    file: str
    failures: list[Diagnostic]
    remarks: list[Diagnostic]
    seconds: float = 0.0


def _entries(outcome: Checked | Tested) -> Iterator[_Entry]:
    if isinstance(outcome, Checked):
        for each in outcome.diagnostics:
            fails = outcome.strict or each.severity == "error"
            name = f"{each.code} at {each.place if each.place.source.text else each.place.source.name}"
            yield _Entry(name, each.place.source.name, [each] if fails else [], [] if fails else [each])
        if not outcome.diagnostics:
            yield _Entry("The rules are sound", "check", [], [])
        return
    yield from (_Entry(case.name, case.file, case.failures, [], case.seconds) for case in outcome.cases)
    if outcome.warnings:
        yield _Entry("Everything is tested", "test", [], outcome.warnings)
    if outcome.coverage:
        yield _Entry("Coverage", "test", [], outcome.coverage.notices())


def _junit(outcome: Checked | Tested) -> str:
    from xml.etree import ElementTree as Xml

    def add(parent: Xml.Element, tag: str, text: str = "", **attributes: str) -> Xml.Element:
        element = Xml.SubElement(parent, tag, attributes)
        element.text = text
        return element

    entries = list(_entries(outcome))
    untested = [] if isinstance(outcome, Checked) else outcome.untested
    counts = {
        "tests": str(len(entries) + len(untested)),
        "failures": str(sum(bool(each.failures) for each in entries)),
        "errors": "0",
    }
    root = Xml.Element("testsuites", counts)
    name = "rulewright check" if isinstance(outcome, Checked) else "rulewright test"
    suite = add(root, "testsuite", name=name, skipped=str(len(untested)), **counts)
    for entry in entries:
        case = add(
            suite,
            "testcase",
            name=entry.name,
            classname=entry.file,
            file=entry.file,
            time=f"{entry.seconds:.3f}",
        )
        for first in entry.failures[:1]:
            add(
                case, "failure", "\n\n".join(map(str, entry.failures)), message=first.message, type=first.code
            )
        if entry.remarks:
            add(case, "system-out", "\n\n".join(map(str, entry.remarks)))
    for path in untested:
        add(add(suite, "testcase", name="Examples", classname=path), "skipped", message="It has no examples.")
    Xml.indent(root)
    text = printable(_NOT_XML.sub("\ufffd", Xml.tostring(root, encoding="unicode")))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}'


def _escaped(text: str, special: str = "") -> str:
    return re.sub(f"[%\n{special}]", lambda found: f"%{ord(found[0]):02X}", printable(text))


def _annotation(diagnostic: Diagnostic, level: str, title: str) -> str:
    place = diagnostic.place
    properties = {"file": PurePath(place.source.name).as_posix()} if place.source.name else {}
    properties |= {"line": str(place.line), "col": str(place.column)} if place.source.text else {}
    listed = ",".join(
        f"{key}={_escaped(value, ':,')}" for key, value in (properties | {"title": title}).items()
    )
    # The whole diagnostic, since the job's log shows nothing but this message.
    return f"::{level} {listed}::{_escaped(str(diagnostic))}"


def _github(outcome: Checked | Tested) -> str:
    """Users' text is only ever inside a command, where it cannot start another."""
    lines = []
    for entry in _entries(outcome):
        title = "rulewright check" if isinstance(outcome, Checked) else entry.name
        lines += [_annotation(each, "error", title) for each in entry.failures]
        lines += [_annotation(each, each.severity, title) for each in entry.remarks]
    for path in [] if isinstance(outcome, Checked) else outcome.untested:
        lines.append(f"::notice::{_escaped(path)} is sound, but has no examples.")
    return "\n".join([*lines, str(outcome).rpartition("\n")[2]])


def report(outcome: Checked | Tested, format: str) -> str:
    writers: dict[str, Callable[[Checked | Tested], str]] = {
        "text": str,
        "json": lambda each: json.dumps(each.to_dict(), indent=2),
        "junit": _junit,
        "github": _github,
    }
    if format not in writers:
        raise misuse(f"No format is called `{format}`.", f"The formats are: {', '.join(writers)}.")
    return writers[format](outcome)
