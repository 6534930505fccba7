import pytest
from rulewright.cli import commands
from typed_in import answer, said, typed

SLIPS = {
    "simulat wager": "Did you mean 'simulate'",
    "list punkapocaliptic": "Did you mean `punkapocalyptic`",
    "show wager lck": "Did you mean `luck`",
    "show wager fighter.skil": "Did you mean `fighter.skill`",
    "show gallery round": "Name one",
    "run wager/bat": "Did you mean `bet`",
    "run wager/scenarios/bat.yaml": "bet.yaml`?",
    "run wager --set a.skil=3": "Did you mean `skill`",
    "run wager --set a.side=b": "under that side",
    "run stripped-gears/duel --set torso.heights=7-10": "Two locations cover 10",
    "run wager --set a.skill=high": "Write it like `3`",
    "run wager --set a.skill": "WHO.STAT=VALUE",
    "run wager --option table=knd": "Did you mean `kind`",
    "run wager --policy a=smart": "sensible, random",
    "run wager --save fight.txt": "Did you mean `fight.yaml`",
    "run wager --with nowhere.rules": "nowhere.rules",
    "roll ''": "Write dice like",
    "roll hello": "Write dice like",
    "roll 4d6r1": "`ro1`",
    "roll 3d": "`3d6`",
    "roll 3d6 --sed 1": "--seed",
    "odds punkapocalyptic": "punkapocalyptic/duel",
    "odds punkapocalyptic duel": "Did you mean `punkapocalyptic/duel`",
    "odds wager -n 100": "No such option",
    "odds wager --seconds nan": "such as 10",
    "odds 3d6 --set a.skill=1": "Name a scenario",
    "simulate wager -n 0": "from 1 to",
    "simulate wager -n 1,5": "from 1 to",
    "simulate wager -n 1e999": "from 1 to",
    "check wager --output wager/scenarios/bet.yaml": "named like a file of rules",
    "check wagr": "bundled rulesets",
    "test": "PATH",
    "compare wager": "--set",
    "compare wager --set a.skil=3": "Did you mean `skill`",
    "compare wager gallery/set-duel": "the same `results:`",
    "compare wager punkapocalyptic": "Name one scenario of each",
    "sweep wager": "--vary a.hp=8..16",
    "sweep wager --vary skill=1..3": "with its owner",
    "sweep wager --vary tabel": "Did you mean `table`",
    "sweep wager --vary a.skill": "Write a range",
    "sweep wager --vary a.skil=1..3": "Did you mean `skill`",
    "sweep wager --vary a.skill=1-3": "`1..3`",
    "sweep wager --vary a.skill=1...3": "Write a range",
    "sweep wager --vary a.skill=1..3:0": "Write a range",
    "sweep wager --vary a.skill=1..99999999999": "larger steps",
    "sweep wager --vary a.charm=twig,twog": "Did you mean `Twig`",
    "sweep wager --vary a.skill=1 --vary a.skill=2": "at once",
    "sweep wager --vary table --vary option.table": "at once",
    "sweep wager --vary table --vary a.skill=1 --vary b.skill=1": "one thing or two",
    "sweep wager --vary table --result winer": "Did you mean `winner`",
    "sweep wager --vary table --csv --chart": "only one",
    "new manuever Jab": "Did you mean 'maneuver'",
    "new maneuver Jab": "--for",
    "new maneuver Twig --for wager": "another name",
    "new maneuver '{x}' --for wager": "letters",
    "new maneuver Jab --for punkapocalyptic --like Asault": "Did you mean `Assault`",
    "new maneuver Jab --for wager --to jab.txt": "Did you mean `jab.rules`",
    "new ruleset mine --from gallery/rsk": "Did you mean `gallery/risk`",
}


@pytest.mark.parametrize("line", SLIPS)
def test_a_slip_gives_status_2_and_a_way_out(line):
    done = typed(line, 2)
    assert SLIPS[line] in done.stderr and not done.stdout
    assert answer(line, 2)["diagnostics"][0]["severity"] == "error"


def test_an_example_is_not_a_scenario():
    said("run wager --save fight.yaml")
    assert "rulewright test fight.yaml" in typed("run fight.yaml", 2).stderr


@pytest.mark.parametrize("name", commands.commands)
def test_help(name):
    assert said(f"{name} --help").startswith("Usage:")
