import asyncio
import codecs
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import rulewright
from bench import GAME, write_game
from rulewright import RulesError, resources
from rulewright.diagnostics import Source
from rulewright.workbench.analysis import loaded
from rulewright.workbench.jobs import LONG, worked_out
from rulewright.workbench.projects import Folder, path_of
from rulewright.workbench.rows import row_in
from rulewright.workbench.workspace import ChangedOnDisk, Draft, Workspace


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_game(tmp_path / "game")


def opened(path):
    workspace = Workspace(Folder(path and str(path)))
    return workspace, workspace.last_view.project


def retype(workspace, path, old, new):
    draft = workspace.draft(path)
    assert old in draft.text
    workspace.edit(path, draft._replace(text=draft.text.replace(old, new)))


@pytest.mark.parametrize(
    ("mark", "encoding", "ending"),
    [
        (b"", "utf-8", "\n"),
        (b"", "utf-8", "\r\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r"),
    ],
)
def test_saving_changes_only_the_bytes_that_were_edited(game, mark, encoding, ending):
    def stored(text):
        odd_one_out = "# cafe\N{COMBINING ACUTE ACCENT} \N{GAME DIE}\n# no line break"
        return mark + (text.replace("\n", ending) + odd_one_out).encode(encoding)

    file, edit = game / "edges.rules", ("fighter.luck", "fighter.luck\n    + 1 # \N{CROSSED SWORDS}")
    file.write_bytes(stored(GAME["edges.rules"]))
    file.chmod(0o640)
    workspace, project = opened(game)
    retype(workspace, file, *edit)
    workspace.save(project)
    assert file.read_bytes() == stored(GAME["edges.rules"].replace(*edit))
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_save_that_fails_leaves_the_file_and_the_edit(game, monkeypatch):
    def full(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    workspace, project = opened(game)
    before = sorted(game.iterdir())
    retype(workspace, game / "edges.rules", "Edge", "Keen")
    monkeypatch.setattr(type(game), "write_bytes", full)
    with pytest.raises(RulesError, match="No space left"):
        workspace.save(project)
    assert (game / "edges.rules").read_text() == GAME["edges.rules"]
    assert (sorted(game.iterdir()), workspace.unsaved(project)) == (before, [game / "edges.rules"])


def test_a_read_only_file_is_not_replaced(game):
    workspace, project = opened(game)
    (game / "edges.rules").chmod(0o444)
    retype(workspace, game / "edges.rules", "Edge", "Keen")
    with pytest.raises(RulesError, match="read-only"):
        workspace.save(project)


def test_each_change_on_disk_stops_the_whole_save(game):
    workspace, project = opened(game)
    retype(workspace, game / "edges.rules", "Edge", "Keen")
    retype(workspace, file := game / "maneuvers.rules", "Jab", "Poke")
    for change in (lambda: file.write_text("# theirs\n"), file.unlink):
        change()
        with pytest.raises(ChangedOnDisk) as found:
            workspace.save(project)
        assert (game / "edges.rules").read_text() == GAME["edges.rules"]
        workspace.overrule(found.value)
    workspace.save(project)
    assert "Poke" in file.read_text()


@pytest.mark.parametrize("name", ["edges.rules", "ruleset.yaml", "scenarios", "scenarios/duel.yaml"])
def test_links_out_of_the_folder_are_not_followed(game, tmp_path, name):
    outside = (game / name).rename(tmp_path / "outside")
    (game / name).symlink_to(outside)
    workspace, project = opened(game)
    assert [each for each in workspace.files_of(game) if not each.resolve().is_relative_to(game)] == []
    with pytest.raises(RulesError, match=r"outside|no scenario"):
        loaded(workspace.snapshot(project, "duel"))
    with pytest.raises(RulesError, match="outside"):
        workspace.draft(game / name)


def test_a_file_that_becomes_a_link_is_not_written_through(game, tmp_path):
    workspace, project = opened(game)
    retype(workspace, file := game / "edges.rules", "Edge", "Keen")
    file.symlink_to(outside := file.rename(tmp_path / "outside.rules"))
    with pytest.raises(RulesError, match="outside"):
        workspace.save(project)
    assert outside.read_text() == GAME["edges.rules"]


def test_paths_outside_the_folder_are_refused(game, tmp_path):
    with pytest.raises(RulesError, match="outside"):
        opened(game)[0].edit(game / ".." / "new.rules", Draft("", None))
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "house.rules").write_text("extends ../game\n")
    with pytest.raises(RulesError, match="outside"):
        opened("mine/house.rules")
    assert [each.name for each in Folder(".").projects()] == ["game", "game + house.rules"]


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("punkapocalyptic", "gear.yaml", "Medium blade: {combat: 1", "Medium blade: {combat: 3"),
        ("punkapocalyptic", "actions.rules", "actor.moves_in_a_row +", "3 +"),
        ("heroic-combat", "orders.rules", "to attack: +2", "to attack: +5"),
    ],
)
def test_homebrew_from_a_bundled_game_plays_as_the_edit_did(tmp_path, name, file, old, new):
    def fights(scenario):
        return [scenario.run(seed).lines() for seed in range(5)]

    workspace, project = opened(name)
    path = resources.RULESETS / name / file
    installed, unedited = path.read_bytes(), fights(loaded(workspace.snapshot(project, "duel")))
    retype(workspace, path, old, new)
    edited = fights(loaded(workspace.snapshot(project, "duel")))
    _, [homebrew] = workspace.save(project)
    assert homebrew == tmp_path / f"{name}-homebrew.rules"
    assert fights(rulewright.scenario(f"{name}/duel", homebrew=homebrew)) == edited != unedited
    assert path.read_bytes() == installed


def test_homebrew_is_not_left_among_another_games_files(game, monkeypatch):
    monkeypatch.chdir(game)
    workspace, project = opened(None)
    retype(workspace, project.base / "gear.yaml", "Unarmed: {combat: -2", "Unarmed: {combat: -3")
    project, [homebrew] = workspace.save(project)
    assert homebrew.parent == game / "homebrew"
    assert project in workspace.folder.projects()


@pytest.mark.parametrize(
    ("file", "row"),
    [
        ("tables.yaml", "weapons:\n  Knife: {edge: 1, heavy: yes}  # kept\n"),
        ("tables.yaml", "weapons:\n  Knife:\n    edge: 1  # kept\n    heavy: yes\n"),
        ("more.rules", 'weapon "Knife":\n    edge = 1  # kept\n    heavy = yes\n'),
        ("more.rules", '# kept\nweapon "Knife": edge = 1; heavy = yes\n'),
    ],
)
def test_the_form_rewrites_a_row_however_it_is_laid_out(game, file, row):
    (game / "tables.yaml").unlink()
    (game / file).write_text(row)
    ruleset = rulewright.ruleset(game)
    kind = ruleset.game.kinds["weapon"]
    source = ruleset.game.declarations.of("weapon")[0].node.place.source
    knife = row_in(source, ruleset, kind, "Knife").changed({"edge": "2", "heavy": ""})
    assert knife.cells() == {"edge": "2"}
    sword = row_in(knife.source, ruleset, kind, "Bob's sword").changed({"edge": "3"}, like="Knife")
    assert "# kept" in sword.source.text
    path_of(source).write_text(sword.source.text)
    duel = rulewright.scenario(game)
    assert duel.odds()["winner"]["ann"] == pytest.approx(3 / 6)
    assert duel.changed({"ann.weapon": "Bob's sword"}).odds()["winner"]["ann"] == pytest.approx(4 / 6)


def rewritten(game, file, text, cells):
    ruleset = rulewright.ruleset(game)
    return (
        row_in(Source(file, text), ruleset, ruleset.game.kinds["weapon"], "Knife").changed(cells).source.text
    )


@pytest.mark.parametrize(
    ("file", "before", "cells", "after"),
    [
        (
            "t.yaml",
            "weapons:\n  Knife:\n    description: >\n      Small.\n  Pick:\n    edge: 3\n",
            {"edge": "4"},
            "weapons:\n  Knife:\n    description: >\n      Small.\n    edge: 4\n  Pick:\n    edge: 3\n",
        ),
        (
            "t.yaml",
            "weapons:\n  Knife:\n    edge: 1  # own\n    # next\n    heavy: yes\n",
            {"edge": ""},
            "weapons:\n  Knife:\n    # next\n    heavy: yes\n",
        ),
        (
            "t.rules",
            'weapon "Knife":\n    edge = 1  # one\n    heavy = yes  # two\n',
            {"heavy": ""},
            'weapon "Knife":\n    edge = 1  # one\n',
        ),
        (
            "t.rules",
            'weapon "Knife":  # errata\n    # notes\n    edge = 1\n',
            {"edge": ""},
            'weapon "Knife"  # errata\n    # notes\n',
        ),
    ],
)
def test_the_form_touches_no_other_line(game, file, before, cells, after):
    assert rewritten(game, file, before, cells) == after


@pytest.mark.parametrize(
    "text",
    [
        "weapons:\n  Pick: {edge: &one 1}\n  Knife: {edge: *one}\n",
        "weapons:\n  Knife:  # errata\n    edge: 1\n",
    ],
)
def test_the_form_refuses_what_it_would_spoil(game, text):
    with pytest.raises(RulesError, match="Edit it in the text"):
        rewritten(game, "t.yaml", text, {"edge": ""})


def test_a_second_edit_of_a_bundled_row_is_sent_to_the_homebrew(game):
    workspace, project = opened("punkapocalyptic")
    gear = project.base / "gear.yaml"
    retype(workspace, gear, "Unarmed: {combat: -2", "Unarmed: {combat: -3")
    project, _ = workspace.save(project)
    retype(workspace, gear, "Unarmed: {combat: -2", "Unarmed: {combat: -4")
    with pytest.raises(RulesError, match=r"already in `punkapocalyptic-homebrew.rules`, at line 3"):
        workspace.save(project)
    assert gear in workspace.drafts


def test_cancelled_work_stops_and_frees_its_lane():
    began = threading.Event()

    def endless(progress):
        began.set()
        for done in itertools.count():
            progress(done, None)

    async def superseded():
        first = asyncio.create_task(worked_out(LONG, endless))
        await asyncio.to_thread(began.wait)
        first.cancel()
        return await asyncio.wait_for(worked_out(LONG, lambda _: "next"), 120)

    # In a thread of its own, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor(1) as apart:
        assert apart.submit(asyncio.run, superseded()).result() == "next"
