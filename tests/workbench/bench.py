"""What a designer does on the page, and the game that they do it to."""

from playwright.sync_api import expect

PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)

# Ann wins if her one roll, plus her weapon's edge, reaches 6: one time in three.
GAME = {
    "ruleset.yaml": """\
format: 1
name: Lunge
die: d6
play: bout()
options:
  needed: {default: 6}
""",
    "bout.rules": """\
kind weapon:
    edge: number
    heavy: flag

kind fighter:
    weapon: weapon = "Knife"
    luck: number = 0
    hit: flag

action bout:
    for each fighter where fighter.side is first(side in sides):
        foe = first(other in fighters where other is not fighter) otherwise fighter
        fighter chooses maneuver from legal(fighter, foe)
        if maneuver is not none: perform(maneuver, fighter, foe)

action swing(actor, target, bonus: number = 0):
    score = d6 + aim(actor) + bonus
    if score >= option.needed: target.hit = yes

result winner = first(fighter in fighters where not fighter.hit and any(other in fighters where other.hit))
    otherwise "draw"
""",
    "edges.rules": """\
value aim(fighter) = fighter.luck

modifier "Edge" to aim: +fighter.weapon.edge
""",
    "maneuvers.rules": """\
maneuver "Jab":
    swing(actor, target)
""",
    "tables.yaml": """\
weapons:
  Knife: {edge: 1}  # everyone has one
""",
    "scenarios/duel.yaml": "fighters: {ann: {}, bob: {}}\n",
}


def write_game(folder):
    (folder / "scenarios").mkdir(parents=True, exist_ok=True)
    for name, text in GAME.items():
        (folder / name).write_bytes(text.encode())
    return folder


class Bench:
    def __init__(self, page):
        self.page = page
        self.text = page.locator(".cm-content")
        self.figure = page.locator(".odds .figure").first
        self.status = page.locator(".status")

    def open(self, name):
        self.page.locator(".file", has_text=name).click()
        expect(self.page.locator(".file-name")).to_have_text(name)
        expect(self.text).to_be_visible()

    def write(self, text, at="End"):
        self.text.press(f"ControlOrMeta+{at}")
        self.page.keyboard.insert_text(text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def field(self, label):
        return self.page.locator(".q-field:visible").filter(has=self.page.get_by_text(label, exact=True))

    def fill(self, label, text):
        self.field(label).locator("input").fill(text)

    def pick(self, label, option):
        self.field(label).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        expect(self.page.get_by_role("listbox")).to_have_count(0)

    def save(self):
        self.press("Save")
        expect(self.status).to_have_text("All saved")
