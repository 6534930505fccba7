"""The even match that a maneuver is tried in."""

from __future__ import annotations

from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.playing.scenarios import Scenario, read_scenario
from rulewright.diagnostics import RulesError, misuse
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Word


def mirror_match(ruleset: Ruleset) -> Scenario:
    scenarios = ruleset.files("scenarios")
    for name in sorted(scenarios, key=lambda name: (name != "mirror", name != "duel")):
        match = Scenario(ruleset, read_scenario(scenarios[name]), name)
        if "winner" in match.program.results:
            return match
    raise misuse(
        f"`{ruleset.name}` has no scenario with a `winner`.", "Add one called `mirror`, with equal sides."
    )


def with_equal_sides(match: Scenario) -> Scenario | None:
    """The match with the first side's fighters on every side, if its rules can play that."""
    spec = match.spec
    if ("sides" in spec) == ("fighters" in spec):
        return None
    heading = "sides" if "sides" in spec else "fighters"
    model = next(iter(spec[heading].values()))
    copies = {
        name: _manned_like(model, name, entry) if heading == "sides" else model
        for name, entry in spec[heading].items()
    }
    equal = Mapping.at(spec.place, {**spec, heading: Mapping.at(spec[heading].place, copies)})
    try:
        return Scenario(match.ruleset, equal, match.name)
    except RulesError:
        return None


def _manned_like(model: Mapping, name: Word, side: Mapping) -> Mapping:
    """Fighters keep their names where they can, since `play` may use them."""
    fighters, names = model.get("fighters", {}), list(side.get("fighters", {}))
    if len(names) != len(fighters):
        names = [Word.at(f"{name}_{each}", each.place) for each in fighters]
    copied = Mapping.at(side.place, zip(names, fighters.values(), strict=True))
    return Mapping.at(side.place, {**side, Word.at("fighters", side.place): copied})
