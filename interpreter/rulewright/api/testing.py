"""`test`: replays examples."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rulewright.api import files
from rulewright.api.examples import Erratum, read_examples, replay, ruleset_of, scenario_of
from rulewright.api.folders import PathLike
from rulewright.api.results import Printable
from rulewright.api.rulesets import homebrew_paths
from rulewright.api.suites import Suite, suites
from rulewright.diagnostics import Diagnostic, Report, printable


@dataclass
class Case:
    name: str
    file: str
    failures: list[Diagnostic] = field(default_factory=list)
    errata: list[Erratum] = field(default_factory=list)


@dataclass(repr=False)
class Tested(Printable):
    cases: list[Case]

    @property
    def failed(self) -> int:
        return sum(bool(case.failures) for case in self.cases)

    @property
    def passed(self) -> int:
        return len(self.cases) - self.failed

    @property
    def errata(self) -> list[Erratum]:
        return [erratum for case in self.cases for erratum in case.errata]

    @property
    def ok(self) -> bool:
        return not self.failed

    def to_dict(self) -> dict[str, Any]:
        failures = [{"example": case.name, **each.to_dict()} for case in self.cases for each in case.failures]
        return {
            "passed": self.passed,
            "failed": self.failed,
            "errata": [each.to_dict() for each in self.errata],
            "failures": failures,
        }

    def __str__(self) -> str:
        parts = [
            f"FAILED {case.name}\n" + "\n".join(map(str, case.failures))
            for case in self.cases
            if case.failures
        ]
        errata = [
            f"  {each.example}: {each.figure} is printed as {each.printed}; "
            f"the rules give {each.rules}. {each.reason}"
            for each in self.errata
        ]
        parts += ["\n".join(["Errata:", *errata])] if errata else []
        return printable("\n\n".join([*parts, f"{self.passed} passed, {self.failed} failed"]))


def test(*paths: PathLike, homebrew: PathLike | Iterable[PathLike] | None = None) -> Tested:
    loading = Report()
    cases = [case for suite in suites(paths, homebrew_paths(homebrew), loading) for case in _cases(suite)]
    if loading.failed:
        cases.insert(
            0, Case("The rules do not load", loading.diagnostics[0].place.source.name, loading.diagnostics)
        )
    return Tested(cases)


def _cases(suite: Suite) -> list[Case]:
    cases = []
    for path in suite.examples:
        with (reading := Report()):
            shared, examples = read_examples(path)
            ruleset = ruleset_of(suite.ruleset, shared, path)
        if reading.failed:
            cases.append(Case(path.stem, files.shown(path), reading.diagnostics))
            continue
        for example in examples:
            case, report = Case(str(example.get("name", path.stem)), files.shown(path)), Report()
            with report:
                _, case.failures, case.errata = replay(scenario_of(ruleset, example, path), example)
            case.failures += report.diagnostics
            cases.append(case)
    return cases


# So that pytest does not take it for one of its own.
test.__test__ = False  # type: ignore[attr-defined]
