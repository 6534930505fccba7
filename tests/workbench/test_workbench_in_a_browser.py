import contextlib

import pytest
from bench import GAME, PATIENCE, Bench, write_game
from playwright.sync_api import expect
from rulewright import resources
from served import LAPTOP, TABLET, chromium, serving

MARKUP = "<img src=x onerror=alert(1)><b>{{7*7}}</b>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@contextlib.contextmanager
def visiting(browser, folder, *arguments):
    """Every visit must also raise no script error, and ask nothing of any other server."""
    with serving(folder, *arguments) as server, browser.new_context(viewport=LAPTOP) as context:
        page, asked, faults = context.new_page(), [], []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(server.url)
        yield Bench(page)
    assert len(asked) > 5
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
    assert faults == []


def test_a_maneuver_from_first_draft_to_saved_file(browser, tmp_path):
    file = write_game(tmp_path) / "maneuvers.rules"
    with visiting(browser, tmp_path, ".") as bench:
        page = bench.page
        expect(bench.figure).to_have_text("33.33%")
        expect(page.locator(".rw-keyword").first).to_have_text("maneuver")

        bench.write('maneuver "Lunge":\n    swing(actor, target, bonsu: 2)\n\n', at="Home")
        expect(page.locator(".problem.error")).to_contain_text("Did you mean bonus?")
        expect(page.locator(".rw-error")).to_have_text("bonsu")

        page.locator(".rw-error").dblclick()
        page.keyboard.type("bonus")
        expect(bench.figure).to_have_text("66.67%")
        expect(page.locator(".shift.moved")).to_have_text("+33.3 points")
        expect(page.locator(".odds .chart")).to_contain_text("33.3%")
        expect(page.locator(".rw-error, .problem.error")).to_have_count(0)

        page.reload()
        expect(bench.text).to_contain_text("bonus: 2")
        expect(bench.figure).to_have_text("66.67%")
        assert file.read_text() == GAME["maneuvers.rules"]

        bench.text.press("ControlOrMeta+s")
        expect(bench.status).to_have_text("All saved")
        expect(page.locator(".shift")).to_have_count(0)
        lunge = 'maneuver "Lunge":\n    swing(actor, target, bonus: 2)\n\n'
        assert file.read_text() == lunge + GAME["maneuvers.rules"]

        bench.write("# mine\n")
        expect(bench.status).to_have_text("1 file not saved")
        file.write_text(theirs := GAME["maneuvers.rules"] + "# theirs\n")
        bench.press("Save")
        expect(page.get_by_role("dialog")).to_contain_text("maneuvers.rules has changed on disk")
        assert file.read_text() == theirs
        bench.press("Overwrite it")
        expect(bench.status).to_have_text("All saved")
        assert file.read_text() == f"{lunge}{GAME['maneuvers.rules']}# mine\n"

        # With nothing unsaved, the page follows the disk.
        file.write_text(theirs)
        expect(bench.text).to_contain_text("# theirs")
        expect(bench.figure).to_have_text("33.33%")


def test_the_panels_and_forms_of_a_game_whose_names_are_markup(browser, tmp_path):
    write_game(tmp_path)
    table = f'{GAME["tables.yaml"]}  "{MARKUP}": {{edge: 0}}\n'
    (tmp_path / "tables.yaml").write_text(table)
    (tmp_path / "maneuvers.rules").write_text(GAME["maneuvers.rules"].replace("Jab", MARKUP))
    (tmp_path / "scenarios" / "duel.yaml").write_text(
        f'description: "{MARKUP}"\n{GAME["scenarios/duel.yaml"]}'
    )
    with visiting(browser, tmp_path, ".") as bench:
        page, injected = bench.page, bench.page.locator("img[src=x], b")
        expect(page.locator(".odds")).to_contain_text(MARKUP)

        bench.press("Edit a row")
        bench.fill("edge", "2")
        bench.press("Apply")
        expect(bench.figure).to_have_text("50.00%")
        bench.save()
        assert (tmp_path / "tables.yaml").read_text() == table.replace("edge: 1", "edge: 2")

        bench.tab("Fight")
        expect(page.locator(".trace")).to_contain_text(MARKUP)
        page.locator(".trace").get_by_role("link", name="+2").click()
        expect(page.locator(".rw-found")).to_contain_text('modifier "Edge" to aim')
        page.locator(".q-tree__arrow").first.click()
        expect(page.locator(".trace").get_by_role("link", name="+2")).to_be_hidden()

        bench.tab("Setup")
        bench.pick("weapon", MARKUP)
        expect(bench.figure).to_have_text("16.67%")
        bench.fill("needed", "2")
        expect(bench.figure).to_have_text("83.33%")
        expect(page.locator(".chips")).to_contain_text(MARKUP)

        bench.tab("Sweep")
        bench.pick("Across", "ann.luck")
        expect(bench.field("Values across").locator("input")).to_have_value("0..2")
        bench.pick("Up", "option.needed")
        expect(bench.field("Values up").locator("input")).to_have_value("1..4")
        bench.fill("Values up", "6, 7")
        bench.press("Sweep")
        cells = page.locator(".heat text").filter(has_text=".")
        expect(cells.filter(has_text="16.7")).to_have_count(2)
        expect(cells.filter(has_text="33.3")).to_have_count(2)

        bench.press("Try this maneuver")
        expect(page.locator(".verdict")).to_contain_text(MARKUP)
        expect(page.locator(".chart:visible")).to_contain_text(MARKUP)

        bench.open("edges.rules")
        bench.write(f'value broken = "{MARKUP}" + 1\n')
        expect(page.locator(".problem.error")).to_be_visible()
        expect(injected).to_have_count(0)


def test_editing_a_bundled_game_makes_homebrew(browser, tmp_path):
    def installed():
        return {path: path.read_bytes() for path in (resources.RULESETS / "punkapocalyptic").rglob("*.*")}

    before = installed()
    with visiting(browser, tmp_path) as bench:
        page = bench.page
        page.set_viewport_size(TABLET)
        expect(bench.figure).to_be_visible()
        bench.press("New maneuver")
        bench.fill("Name", "Headbutt")
        bench.pick("Start from", "Fight")
        bench.press("Add")
        expect(bench.text).to_contain_text('maneuver "Headbutt" like "Fight"')
        expect(page.locator(".unmoved")).to_be_visible()

        bench.press("Try this maneuver")
        expect(page.locator(".verdict")).to_contain_text("Headbutt")
        assert page.evaluate("document.documentElement.scrollWidth") == TABLET["width"]

        bench.save()
        expect(bench.field("Game")).to_contain_text("punkapocalyptic + punkapocalyptic-homebrew.rules")
        expect(bench.text).to_contain_text("extends punkapocalyptic")
    [homebrew] = tmp_path.iterdir()
    assert 'maneuver "Headbutt" like "Fight"' in homebrew.read_text()
    assert installed() == before
