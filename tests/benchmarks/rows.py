"""What is timed. Each side of a row loads what it needs, then gives the function to put on the clock."""

import atexit
import importlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FIGHTS = 100_000
LARGEST = "stripped-gears"

_BRAWL = """
format: 1
ruleset: punkapocalyptic
sides:
  gangers: {{fighters: {{ganger: {{like: Ganger, copies: {a_side}}}}}}}
  mutards: {{homeward: 1, fighters: {{morph: {{like: Mongrelmorph, copies: {a_side}, position: 30}}}}}}
"""
_MANEUVER = """
maneuver "Move {n}" like "Attack":
    costs {few} drive
    modifier +{few}d when target is downed
    tiers by width:
        2 Standard: hurt(target, location_at(height), shock: {few} + 1)
        3 Expert: as above; target becomes downed
        4+ Master: as above; hurt(target, "Torso", killing: {few})
"""


class Row(NamedTuple):
    name: str
    ours: Callable
    peer_name: str
    peer: Callable
    target: float | None  # times as fast as the peer
    tolerance: float | None = 1e-9  # between the answers; None if they answer different questions


def _scenario(name, ask, **overrides):
    def load():
        import gmpy2  # noqa: F401
        import numpy.random  # noqa: F401
        import rulewright

        scenario = rulewright.scenario(name, {key.replace("__", "."): n for key, n in overrides.items()})
        return lambda: ask(scenario)

    return load


def _peer(function, *arguments):
    def load():
        peers = importlib.import_module("benchmarks.peers")
        return (
            peers.MEANS[function] if function in peers.MEANS else lambda: getattr(peers, function)(*arguments)
        )

    return load


def _oracle(game, scenario, winner):
    def load():
        fight = importlib.import_module(f"oracles.{game.replace('-', '_')}").fight
        return lambda: sum(fight(scenario)["winner"] == winner for _ in range(FIGHTS)) / FIGHTS

    return load


def _mean(dice, fractions):
    def load():
        import gmpy2  # noqa: F401
        import rulewright

        rulewright.odds("d2")  # loads the grammar
        return lambda: rulewright.odds(dice, fractions)["total"].mean

    return load


def _rolls(module):
    def load():
        roll = importlib.import_module(module).roll
        total = (lambda rolled: rolled.total) if module == "d20" else (lambda rolled: rolled.results["total"])
        roll("d2")
        return lambda: sum(total(rolled) for _ in range(20_000) if str(rolled := roll("4d6kh3"))) / 20_000

    return load


def _process(*arguments):
    def load():
        def run():
            return subprocess.run([sys.executable, *arguments], capture_output=True, check=True).returncode

        run()  # fills the caches that a second run would find
        return run

    return load


def _scaled(work, scale):
    def load():
        import rulewright

        rulewright.odds("d2")  # loads the grammar
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder)
        return work(rulewright, folder, scale)

    return load


def _duels(rulewright, folder, millions):
    duel = rulewright.scenario("gallery/margin-duel")
    return lambda: duel.simulate(millions * 1_000_000, seed=1, jobs=1).fights


def _brawl(rulewright, folder, a_side):
    (folder / "brawl.yaml").write_text(_BRAWL.format(a_side=a_side))
    brawl = rulewright.scenario(folder / "brawl.yaml")
    return lambda: brawl.simulate(10_000, seed=1, jobs=1).fights


def _maneuvers(rulewright, folder, count):
    moves = (_MANEUVER.format(n=n, few=n % 3) for n in range(count))
    (folder / "many.rules").write_text("".join([f"extends {LARGEST}\n", *moves]))

    def load_and_play():
        duel = rulewright.scenario(
            f"{LARGEST}/duel", policies={"red": "random"}, homebrew=folder / "many.rules"
        )
        return duel.simulate(20_000, seed=1, jobs=1).fights

    return load_and_play


def _exact_rows(fractions):
    suffix = ", fractions" if fractions else ""

    def chance(result, value):
        return lambda scenario: scenario.odds(fractions, exact=True)[result][value]

    duels = [((12, 13), 10), ((24, 24), 50)]
    rows = [
        Row(
            f"exact margin duel {a} v {b}",
            _scenario("gallery/margin-duel", chance("winner", "a"), a__hp=a, b__hp=b),
            "icepool",
            _peer("exact_margin_duel", a, b),
            target,
        )
        for (a, b), target in duels
    ]
    risk = _scenario("gallery/risk", chance("winner", "attacker"), attacker__armies=60, defender__armies=60)
    sets = _scenario("gallery/set-duel", chance("lands", True), attacker__pool=10, defender__pool=10)
    rows.append(Row("exact risk 60 v 60", risk, "icepool", _peer("exact_risk", 60, 60), 5))
    rows.append(Row("exact set duel 10 v 10", sets, "icepool", _peer("exact_set_duel", 10, 10), 2))
    for dice in ("100d6", "50d20kh25", "10d10!!kh5"):
        rows.append(Row(f"exact {dice}", _mean(dice, fractions), "icepool", _peer(dice), 10))
    return [row._replace(name=row.name + suffix, target=None if fractions else row.target) for row in rows]


def _share(fights, winner):
    return lambda scenario: scenario.simulate(fights, seed=1, jobs=1)["winner"][winner]


def _exactly(scenario):
    return len(scenario.odds(exact=True).results)


_IMPORTS = _process("-c", "import numpy, lark, yaml, jsonschema")
_WHOLE_FIGHTS = [
    ("punkapocalyptic", "duel", "mel"),
    ("punkapocalyptic", "brawl", "gangers"),
    ("heroic-combat", "duel", "swordsman"),
    ("heroic-combat", "ogres", "troglodytes"),
    ("stripped-gears", "duel", "red"),
    ("stripped-gears", "tag-team", "red"),
]
_ICEPOOL_24 = ("icepool, 24 v 24", _peer("exact_margin_duel", 24, 24))

ROWS = [
    Row(
        "simulate margin duel",
        _scenario("gallery/margin-duel", _share(10 * FIGHTS, "a")),
        "tuned Python",
        _peer("sampled_margin_duel", 10 * FIGHTS),
        20,
        0.003,
    ),
    *(
        Row(
            f"simulate {game}/{name}",
            _scenario(f"{game}/{name}", _share(FIGHTS, winner)),
            "its oracle",
            _oracle(game, name, winner),
            10,
            0.01,
        )
        for game, name, winner in _WHOLE_FIGHTS
    ),
    *_exact_rows(False),
    Row(
        "exact margin duel 100 v 100",
        _scenario("gallery/margin-duel", _exactly, a__hp=100, b__hp=100),
        *_ICEPOOL_24,
        1,
        None,
    ),
    *_exact_rows(True),
    *(
        Row(f"exact {name}", _scenario(name, _exactly), "a 10 s budget", None, 1, None)
        for name in ("heroic-combat/duel", "punkapocalyptic/duel", "stripped-gears/exchange")
    ),
    Row("roll 4d6kh3, explained", _rolls("rulewright"), "d20", _rolls("d20"), 1, 0.15),
    Row(f"check {LARGEST}", _process("-m", "rulewright", "check", LARGEST), "importing", _IMPORTS, 0.5),
    Row(
        f"run {LARGEST}",
        _process("-m", "rulewright", "run", f"{LARGEST}/duel", "--seed=1"),
        "importing",
        _IMPORTS,
        0.5,
    ),
    Row(f"test {LARGEST}", _process("-m", "rulewright", "test", LARGEST), "importing", _IMPORTS, 0.2),
    Row(
        f"try {LARGEST}/Trip",
        _process("-m", "rulewright", "try", f"{LARGEST}/Trip", "--jobs=1"),
        "our check",
        _process("-m", "rulewright", "check", LARGEST),
        0.05,
    ),
    Row("scale to 10 million duels", _scaled(_duels, 10), "1 million", _scaled(_duels, 1), None, None),
    Row("scale to 50 a side", _scaled(_brawl, 50), "5 a side", _scaled(_brawl, 5), None, None),
    Row(
        "scale to 500 maneuvers",
        _scaled(_maneuvers, 500),
        "50 maneuvers",
        _scaled(_maneuvers, 50),
        None,
        None,
    ),
]
