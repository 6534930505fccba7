"""A stranger's homebrew runs no code, and reads no file outside its own folder and its base."""

import os
from pathlib import Path

import pytest
import rulewright
from checker.chunks import GAME, write
from rulewright import RulesError

SECRET = "hunter2"
PRIVATE = {
    "private/notes.txt": f"{SECRET}\n",
    "private/notes.yaml": f"{SECRET}: [\n",
    "private/firewall.rules": f"{SECRET} drop\n",
    "private/brew/draft.rules": f"extends ../../game\nvalue {SECRET} = nothing\n",
}
BREW = {
    "brew/mine.rules": "extends ../game\nvalue reach = 1\n",
    "game/scenarios/duel.yaml": "fighters: {ann: {}}\nplay: hurt(ann, 1)\n",
}
EXAMPLE = "scenario: duel\nfinally: {ann.hp: 9}\n"


@pytest.fixture(autouse=True)
def _beside_private_files(tmp_path, monkeypatch):
    write(write(tmp_path, PRIVATE | BREW) / "game", GAME)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def opened(monkeypatch):
    paths, real = [], Path.open

    def watched(path, *arguments, **options):
        paths.append(path.resolve())
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", watched)
    rulewright.check("game")
    assert paths, "Files are no longer read through Path.open."
    return paths


def refusal(opened, path="brew"):
    """The codes that `check` gives, once every way in has been seen to keep out of the private files."""
    checked = rulewright.check(path)
    said = [str(checked), str(rulewright.test(path))]
    for use in (rulewright.listing, rulewright.scenario):
        try:
            said.append(str(use(path)))
        except RulesError as problem:
            said.append(str(problem))
    assert SECRET not in "".join(said)
    assert [each for each in opened if each.is_relative_to(Path("private").resolve())] == []
    return {each.code for each in checked.diagnostics}


def link(name, target):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).symlink_to(Path(target).absolute())


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("more.rules", "private/notes.txt"),
        ("gear.yaml", "private/notes.yaml"),
        ("ruleset.yaml", "private/notes.yaml"),
        ("scenarios/mine.yaml", "private/notes.yaml"),
        ("examples/mine.yaml", "private/notes.yaml"),
        ("scenarios", "private"),
        ("examples", "private"),
        ("deeper/more.rules", "private/notes.txt"),
        ("loop.rules", "brew/loop.rules"),
        ("deeper/loop.rules", "brew/deeper/loop.rules"),
    ],
)
def test_a_link_is_not_followed_out_of_the_folder(name, target, opened):
    link(f"brew/{name}", target)
    assert refusal(opened) == {"file"}


def test_a_link_is_not_followed_when_it_is_asked_for_by_name(opened):
    link("brew/more.rules", "private/notes.txt")
    assert refusal(opened, "brew/more.rules") == {"file"}


@pytest.mark.parametrize("folder", ["examples", "scenarios"])
@pytest.mark.parametrize(
    "target",
    [
        "../../private/notes.txt",
        "../../private/firewall.rules",
        "../../private/brew",
        "../../private/brew/draft.rules",
        "{here}/private/brew",
        "../door/brew",
        "../loop",
        pytest.param("long" * 100, id="too long a name"),
    ],
)
def test_with_does_not_lead_out_of_the_folder(folder, target, opened):
    link("brew/door", "private")
    link("brew/loop", "brew/loop")
    rest = EXAMPLE if folder == "examples" else BREW["game/scenarios/duel.yaml"]
    write(Path("brew", folder), {"mine.yaml": f"with: [{target.format(here=Path.cwd())}]\n{rest}"})
    assert refusal(opened) == {"file"}


def test_with_may_name_the_homebrew_of_the_base():
    example = "with: [../../game/homebrew/big.rules]\nscenario: duel\nfinally: {size: 2}\n"
    big = "extends ..\nresult size = 2\n"
    write(Path(), {"game/homebrew/big.rules": big, "brew/examples/mine.yaml": example})
    assert rulewright.test("brew").passed == 1


@pytest.mark.parametrize("target", ["notes.txt", "firewall.rules", "."])
def test_a_file_that_stands_alone_shows_nothing_of_what_is_not_homebrew(target):
    write(Path("lone"), {"mine.yaml": f"format: 1\nruleset: ../game\nwith: [../private/{target}]\n{EXAMPLE}"})
    checked = rulewright.check("lone")
    assert [each.code for each in checked.diagnostics] == ["file"]
    assert SECRET not in str(checked)


@pytest.mark.parametrize("target", ["private", "private/notes.yaml", "private/brew"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mine.rules", "extends ../{}\n"),
        ("examples/mine.yaml", "format: 1\nruleset: ../../{}\nscenario: duel\n"),
        ("examples/mine.yaml", "scenario: ../../{}\n"),
    ],
)
def test_a_base_is_a_ruleset_and_a_scenario_is_a_name(name, text, target, opened):
    write(Path("brew"), {name: text.format(target)})
    assert refusal(opened) == {"unknown-name"}


@pytest.mark.parametrize(
    "tagged",
    ["!!python/object/apply:os.mkdir [ran]", "!!python/name:os.sep ''", "!include ../private/notes.txt"],
)
def test_a_yaml_tag_does_nothing(tagged, opened):
    write(Path("brew"), {"gear.yaml": f"weapons:\n  Axe:\n    damage: {tagged}\n"})
    assert refusal(opened) == {"yaml"}
    assert not os.path.exists("ran")
