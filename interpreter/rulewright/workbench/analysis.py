"""Checks a snapshot, and works out its odds: roughly at once, then better."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from pathlib import Path

from rulewright.api.balancing.defaults import SECONDS_EACH, SEED
from rulewright.api.loading import folders
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.playing.simulation import Progress
from rulewright.api.telling.results import Odds
from rulewright.diagnostics import Report, RulesError, misuse
from rulewright.syntax.schema import read_checked
from rulewright.workbench.workspace import Snapshot

_FIRST_FIGHTS = 2_000
_LAST_FIGHTS = 50_000
# Work can only be cancelled between blocks, but a smaller one takes hardly less time.
_BLOCK = 25_000
_REMEMBERED = 6


def loaded(snapshot: Snapshot) -> Scenario:
    base, *homebrew = snapshot.layers
    for texts in homebrew:
        folders.bases_of(texts)
    ruleset = Ruleset(base, homebrew)
    if snapshot.scenario is None:
        raise misuse("The rules are sound, but have no scenario.", "Write one in their `scenarios` folder.")
    return Scenario(ruleset, read_checked(snapshot.scenario, "scenario"), Path(snapshot.scenario.name).stem)


class Forecast:
    """One scenario's odds. Each `improve` takes the next step: a few fights, many, exact odds."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        scenario.block_size = min(scenario.block_size, _BLOCK)
        self.odds: Odds | None = None
        self.out_of_reach = False

    @property
    def is_final(self) -> bool:
        return self.odds is not None and (
            self.odds.fights is None or (self._is_sampled and self.out_of_reach)
        )

    @property
    def _is_sampled(self) -> bool:
        return self.odds is not None and self.odds.fights == _LAST_FIGHTS

    def improve(self, progress: Progress) -> None:
        if self.is_final:
            return
        if not self._is_sampled:
            fights = _LAST_FIGHTS if self.odds else _FIRST_FIGHTS
            self.odds = self.scenario.simulate(fights, SEED, jobs=1, progress=progress)
            return
        try:
            self.odds = self.scenario.odds(exact=True, seconds=SECONDS_EACH, progress=progress)
        except RulesError as problem:
            if problem.diagnostics[0].code != "limit":
                raise
            self.out_of_reach = True


class Forecasts:
    """Remembers the latest, so that the saved version is worked out once and an undo costs nothing."""

    def __init__(self) -> None:
        self._known: OrderedDict[Hashable, Forecast] = OrderedDict()

    def of(self, snapshot: Snapshot, changes: dict[str, str]) -> Forecast:
        key = snapshot.key, tuple(changes.items())
        if key not in self._known:
            scenario = self.of(snapshot, {}).scenario.changed(changes) if changes else loaded(snapshot)
            self._known[key] = Forecast(scenario)
        self._known.move_to_end(key)
        while len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
        return self._known[key]

    def if_sound(self, snapshot: Snapshot) -> Forecast | None:
        with Report():
            return self.of(snapshot, {})
        return None
