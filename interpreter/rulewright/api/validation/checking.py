"""`check`: validates rules, scenarios and examples without playing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import homebrew_paths
from rulewright.api.playing.scenarios import Scenario, read_scenario
from rulewright.api.telling.results import Printable
from rulewright.api.validation.examples import read_examples, ruleset_of, scenario_of
from rulewright.api.validation.spelling import Speller
from rulewright.api.validation.suites import suites
from rulewright.checker.book_entry import check_book_entry
from rulewright.checker.idle import warn_of_idle_conditions
from rulewright.diagnostics import Diagnostic, Report


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(repr=False)
class Checked(Printable):
    diagnostics: list[Diagnostic]
    files: int
    strict: bool = False

    @property
    def errors(self) -> list[Diagnostic]:
        return [each for each in self.diagnostics if each.severity == "error"]

    @property
    def ok(self) -> bool:
        return not (self.diagnostics if self.strict else self.errors)

    def to_dict(self) -> dict[str, Any]:
        return {"diagnostics": [each.to_dict() for each in self.diagnostics]}

    def __str__(self) -> str:
        warnings = len(self.diagnostics) - len(self.errors)
        tally = f"{counted(len(self.errors), 'error')}, {counted(warnings, 'warning')}."
        return "\n\n".join(
            [
                *map(str, self.diagnostics),
                tally if self.diagnostics else f"{counted(self.files, 'file')} checked: all is well.",
            ]
        )


def check(
    *paths: PathLike, homebrew: PathLike | Iterable[PathLike] | None = None, strict: bool = False
) -> Checked:
    """With `strict`, a warning makes `ok` false, as an error does."""
    report, seen = Report(), set()
    for suite in suites(paths, homebrew_paths(homebrew), report):
        ruleset = suite.ruleset
        for warning in ruleset.warnings:
            report.add(warning)
        seen |= {
            each.name for texts in suite.own for each in (*texts.rules, *texts.tables, texts.manifest) if each
        }
        inherited = ruleset.base.path / "scenarios" if ruleset.homebrew else None
        seen |= {str(each) for each in (*suite.scenarios, *suite.examples) if each.parent != inherited}
        # Homebrew may have removed what the entry speaks of.
        if not ruleset.homebrew:
            check_book_entry(ruleset.game, ruleset.manifest.get("book", {}), report)
        built = set()
        for path in suite.scenarios:
            with report:
                Scenario(ruleset, read_scenario(path))
                built.add(path)
        written = set(ruleset.game.written)
        for path in suite.examples:
            with report:
                shared, examples = read_examples(path)
                own = ruleset_of(ruleset, shared, path)
                for example in examples:
                    with report:
                        Speller(scenario_of(own, example, path), report).check(example)
        if built >= set(ruleset.files("scenarios").values()) and not report.failed:
            warn_of_idle_conditions(ruleset.game, written, len(ruleset.homebrew) > 0, report)
    return Checked(report.diagnostics, len(seen), strict)
