"""`test`: runs examples, with their balance expectations and invariants."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rulewright.api.loading import files, folders
from rulewright.api.loading.folders import PathLike, Texts
from rulewright.api.loading.rulesets import Ruleset, homebrew_paths
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Printable
from rulewright.api.validation.balance import Measured
from rulewright.api.validation.breaches import saved
from rulewright.api.validation.coverage import Coverage, under_test
from rulewright.api.validation.examples import prepared, read_examples, ruleset_of
from rulewright.api.validation.invariants import Breach, is_one_fight
from rulewright.api.validation.replaying import Erratum, replay
from rulewright.api.validation.suites import suites
from rulewright.api.validation.weighing import Weighing
from rulewright.diagnostics import Diagnostic, Report, RulesError, Source, printable
from rulewright.syntax.data import Mapping


@dataclass
class Case:
    name: str
    file: str
    failures: list[Diagnostic] = field(default_factory=list)
    errata: list[Erratum] = field(default_factory=list)
    balance: list[Measured] = field(default_factory=list)
    saved: str = ""
    seconds: float = 0.0


@dataclass(repr=False)
class Tested(Printable):
    cases: list[Case]
    # Sound rules that no example ran under.
    untested: list[str] = field(default_factory=list)
    coverage: Coverage | None = None
    warnings: list[Diagnostic] = field(default_factory=list)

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
            "balance": [
                {"example": case.name, **each.to_dict()} for case in self.cases for each in case.balance
            ],
            "saved": [case.saved for case in self.cases if case.saved],
            "untested": self.untested,
            "warnings": [each.to_dict() for each in self.warnings],
        } | ({"coverage": self.coverage.to_dict()} if self.coverage else {})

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
        parts += [str(self.coverage)] if self.coverage else []
        parts += map(str, self.warnings)
        if self.untested:
            parts.append("\n".join(f"{name} is sound, but has no examples." for name in self.untested))
        return printable("\n\n".join([*parts, f"{self.passed} passed, {self.failed} failed"]))


class _Run:
    def __init__(self, coverage: bool, save: bool, under_homebrew: bool) -> None:
        self.coverage = Coverage() if coverage else None
        self.save = save
        self.under_homebrew = under_homebrew
        self.tested: set[str] = set()
        self.weighing = Weighing()

    def file(self, ruleset: Ruleset, path: Path) -> list[Case]:
        self.tested.update(_subjects(under_test(ruleset)))
        try:
            shared, examples = read_examples(path)
            ruleset = ruleset_of(ruleset, shared, path)
            self.tested.update(_subjects(under_test(ruleset)))
        except RulesError as problem:
            return [Case(path.stem, files.shown(path), _errors(problem.diagnostics))]
        cases = []
        for example in examples:
            case, began = Case(str(example.get("name", path.stem)), files.shown(path)), time.perf_counter()
            try:
                self._example(case, ruleset, example, path)
            except RulesError as problem:
                case.failures += [each for each in _errors(problem.diagnostics) if each not in case.failures]
            case.seconds = time.perf_counter() - began
            cases.append(case)
        return cases

    def _example(self, case: Case, ruleset: Ruleset, example: Mapping, path: Path) -> None:
        scenario, balance, invariants = prepared(ruleset, example, path)
        if "expect" in example or "finally" in example or not (balance or invariants):
            scenario.thorough = self.coverage is not None
            fight, case.failures, case.errata = replay(scenario, example)
            if self.coverage:
                self.coverage.reach(fight.events)
        if invariants and (breach := invariants.breach()):
            wanted = self.save and not is_one_fight(example)
            case.failures.append(breach.failure(self._kept(case, scenario, breach, path) if wanted else ""))
        if balance:
            case.balance = balance.measured()
            case.failures += [each.failure() for each in case.balance if not each.ok]
            # The base's own expectations, run under `--with`, know nothing of the homebrew.
            if not self.under_homebrew:
                self.weighing.watch(scenario)

    def _kept(self, case: Case, scenario: Scenario, breach: Breach, path: Path) -> str:
        """Beside the example, unless that is bundled, or is the base's and homebrew is at fault."""
        elsewhere = self.under_homebrew or folders.bundled_name(path.parent)
        try:
            case.saved = files.shown(saved(scenario, breach, Path.cwd() if elsewhere else path.parent))
        except RulesError as problem:
            return f"The fight was not saved. {problem.diagnostics[0].message}"
        saving = f"The fight is saved as {case.saved}, which fails until the rules are mended."
        return f"{saving} If the invariant itself is wrong, delete it."


def _errors(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return [each for each in diagnostics if each.severity == "error"]


def _subjects(own: list[Texts]) -> dict[str, str]:
    """Each file of rules under test, with the ruleset or the homebrew that it is part of."""
    return {source.name: files.shown(texts.path) for texts in own for source in texts.rules}


def test(
    *paths: PathLike,
    homebrew: PathLike | Iterable[PathLike] | None = None,
    coverage: bool = False,
    save: bool = True,
    strict: bool = False,
) -> Tested:
    """With `save`, a simulated fight that breaks an invariant is written as an example.

    With `strict`, rules that the examples do not put to the test are a failure.
    """
    added, loading = homebrew_paths(homebrew), Report()
    run, cases, subjects = _Run(coverage, save, bool(added)), [], dict[str, str]()
    for suite in suites(paths, added, loading):
        subjects |= _subjects(suite.own)
        if run.coverage:
            run.coverage.expect(suite.ruleset)
        for path in suite.examples:
            cases += run.file(suite.ruleset, path)
    if errors := _errors(loading.diagnostics):
        cases.insert(0, Case("The rules do not load", errors[0].place.source.name, errors))
    untested = dict.fromkeys(whole for file, whole in subjects.items() if file not in run.tested)
    warnings = run.weighing.warnings()
    if not strict:
        return Tested(cases, list(untested), run.coverage, warnings)
    hint = "`run --save FILE` writes one."
    gaps = [
        Diagnostic("untested", "This has no examples.", Source(each, "").whole(), hint) for each in untested
    ]
    gaps += [replace(each, severity="error") for each in warnings]
    cases += [Case("Everything is tested", each.place.source.name, [each]) for each in gaps]
    return Tested(cases, [], run.coverage)


# So that pytest does not take it for one of its own.
test.__test__ = False  # type: ignore[attr-defined]
