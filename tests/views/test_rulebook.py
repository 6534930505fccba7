import itertools
import math
import re
from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from rulewright import resources
from rulewright.api.book.formulas import Formulas
from rulewright.api.book.sentences import Sentences
from rulewright.cli import commands
from rulewright.diagnostics import Source
from rulewright.syntax.parser import parse_expression

MARKUP = "<script>alert(1)</script> [a](b) *c* | `d` &amp; https://example.invalid"
RULES = f"""\
kind fighter:
    hp: number = 9
    grit: number = 2
kind maneuver:
    risky: flag
kind charm:
    bonus: number
    reach: range
charm "Twig <i>":
    "{MARKUP}"
    bonus = 1
    reach = "3+"
condition dazed
value power(actor, target, maneuver) = 1
action hurt(victim, amount: number, extra: number = 0):
    victim.hp -= amount + extra
maneuver "Swing":
    "{MARKUP}"
    requires "Awake": actor is not dazed
    tiers by 2d6:
        7 to 9 Graze: hurt(target, amount: 1)
        10 to 11 Hit: as above but amount: 3
        12+ Crush: as above; target becomes dazed until end of next brawl
maneuver "Haymaker" like "Swing":
    tags risky
    costs 1 grit
    modifier to power: +2 when target is dazed
maneuver "Finish":
    tiers by d6 + target.hp:
        up to 4: hurt(target, 2, extra: 5)
rule "Grudge" after hurt: victim.grit += 1
action brawl:
    "Everyone swings once."
    for each fighter: perform("Swing", fighter, fighter)
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("brawl").mkdir()
    Path("brawl/brawl.rules").write_text(RULES)

    def made(book="", homebrew=""):
        Path("brawl/ruleset.yaml").write_text(f"format: 1\nname: '</title>{MARKUP}'\nplay: brawl()\n{book}")
        Path("house.rules").write_text(f"extends brawl\n{homebrew}")
        return rulewright.book("brawl", "house.rules" if homebrew else None)

    return made


@pytest.fixture(scope="module")
def gears():
    return rulewright.book("stripped-gears", "stripped-gears/homebrew/riposte.rules")


def cards(book):
    return {card.title: card for section in book.sections for card in section.cards}


def tiers(card):
    return {line.lead: line.text for line in card.parts["Effect"][-1].children}


def by_faces(size):
    """Each way for d10s to fall, as (dice on 1 and 2, dice on 3 to 10), with its chance."""

    def spreads(dice, faces):
        for counts in itertools.combinations_with_replacement(range(dice + 1), faces):
            if sum(counts) == dice:
                orders = math.factorial(faces) // math.prod(map(math.factorial, Counter(counts).values()))
                yield counts, orders

    for low in range(size + 1):
        for (a, m), (b, n) in itertools.product(spreads(low, 2), spreads(size - low, 8)):
            ways = m * n * math.factorial(size) // math.prod(map(math.factorial, a + b))
            yield a, b, Fraction(ways, 10**size)


def widths(name, size):
    found = Counter()
    if name == "Trip":
        for more in range(size):
            found[1 + more] += Fraction(math.comb(size - 1, more) * 9 ** (size - 1 - more), 10 ** (size - 1))
        return found
    for low, high, chance in by_faces(size):
        sets = [width for width in (high if name == "Slam" else low + high) if width > 1]
        found[1 if name == "Charge" and len(sets) == 1 else max(sets, default=0)] += chance
    return found


@pytest.mark.parametrize("name", ["Taunt", "Slam", "Trip", "Charge", "Riposte"])
def test_tier_chances_match_a_count_of_the_dice(gears, name):
    [table] = cards(gears)[name].chances
    assert table.headings[1:] == list(map(str, range(2, 11)))
    rows = [[0], [1], [2], [3], range(4, 11)] if name == "Charge" else [[0, 1], [2], [3], range(4, 11)]
    for column, size in enumerate(range(2, 11), 1):
        counted = widths(name, size)
        assert sum(counted.values()) == 1
        for row, covered in zip(table.rows, rows, strict=True):
            chance, shown = 100 * sum(counted[each] for each in covered), row.cells[column]
            if shown in ("\u2013", "<0.1"):
                assert chance == 0 if shown == "\u2013" else 0 < chance < 0.05
            else:
                assert abs(Fraction(shown) - chance) <= Fraction(1, 20)


def test_every_tiered_maneuver_of_stripped_gears_has_chances(gears):
    tiered = [card for card in cards(gears).values() if "Standard (2)" in str(card.parts)]
    assert len(tiered) >= 9
    assert [card.title for card in tiered if not card.chances] == []


@pytest.mark.parametrize(
    ("line", "figure", "has_chances"),
    [
        ("actor.aim = 0", "width", True),
        ("after declare: move.difficulty = 8", "width", False),
        ("width += 1", "width", False),
        ("luck = d6", "luck", True),
        ("luck = d6\n    if luck is 1: stop", "luck", False),
    ],
)
def test_no_chances_are_printed_that_the_cards_own_lines_make_untrue(tmp_path, line, figure, has_chances):
    body = f"{line}\n    tiers by {figure}:\n        2+ Good: target becomes downed"
    (tmp_path / "new.rules").write_text(f'extends stripped-gears\nmaneuver "New":\n    {body}\n')
    assert (
        bool(cards(rulewright.book("stripped-gears", tmp_path / "new.rules"))["New"].chances) == has_chances
    )


def test_tiers_on_plain_dice_need_no_entry_and_those_on_stats_get_no_guess(game):
    found = cards(game())
    assert [row.cells for row in found["Swing"].chances[0].rows] == [
        ["No tier", "41.7"],
        ["Graze (7\u20139)", "41.7"],
        ["Hit (10\u201311)", "13.9"],
        ["Crush (12+)", "2.8"],
    ]
    assert found["Finish"].chances == []


def test_a_card_spells_out_what_it_inherits(game):
    card = cards(game())["Haymaker"]
    assert (card.cost, card.tags) == ("1 grit", ["risky"])
    assert [(line.lead, line.text) for line in card.parts["Requires"]] == [("Awake", "Actor is not dazed.")]
    assert card.parts["Modifiers"][0].text == "+2 to power if target is dazed."
    assert list(tiers(card).values()) == [
        "Follow \u201cHurt\u201d for target, with amount 1.",
        "Follow \u201cHurt\u201d for target, with amount 3.",
        "Follow \u201cHurt\u201d for target, with amount 3. "
        "Target becomes dazed until the end of the next brawl.",
    ]


NAMES = """\
kind fighter:
    partner: fighter or none
    deck: list of charm
value in_reach(fighter, other):
    "Close enough to touch."
    return fighter.hp > other.hp
value carries_charm(fighter) = count(fighter.deck) > 0
value hands_full(fighter) = fighter.grit > 1
value rolled_a_six(fighter) = fighter.grit is 6
value may_rest(fighter) = fighter.grit < 1
value guard_against(fighter, other) = fighter.hp - other.grit
value defence(fighter) = fighter.hp
value over = any(fighter in fighters where fighter.hp < 1)
"""


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("requires in_reach(actor, target)", "Actor is in reach of target."),
        ("requires not in_reach(actor, target)", "Actor is not in reach of target."),
        ("requires actor is not carries_charm", "Actor does not carry charm."),
        ("requires actor is hands_full or actor is may_rest", "Actor has hands full or may rest."),
        ("requires not rolled_a_six(actor)", "Actor has not rolled a six."),
        ("requires guard_against(actor, target) > 2", "Actor's guard against target is more than 2."),
        ("requires not over", "\u201cOver\u201d does not hold."),
        (
            "requires any(foe in fighters where foe is dazed and foe.hp < 3)",
            "There is a foe that is dazed and whose hp is less than 3.",
        ),
        (
            "requires any(foe in fighters where foe is dazed or actor.hp < 3)",
            "There is a foe where foe is dazed or actor's hp is less than 3.",
        ),
        ("modifier to defence of target: -4", "\u22124 to target's defence."),
        (
            "actor.hp += random(charm in charms weighted by charm.bonus).bonus",
            "Add the bonus of a random charm (weighted by charm's bonus) to actor's hp.",
        ),
        (
            "actor.partner = random(ally in fighters where ally is not actor)",
            "Actor's partner becomes a random ally that is not actor.",
        ),
        ("actor.hp += {d6, d8}kh", "Add {d6, d8}kh to actor's hp."),
    ],
)
def test_a_line_is_worded_from_its_names(game, written, told):
    body = f"{written}\n    actor.hp += defence(target)"
    card = cards(game(homebrew=f'{NAMES}maneuver "New":\n    {body}\n'))["New"]
    assert next(line.text for lines in card.parts.values() for line in lines) == told


def test_a_card_explains_the_terms_that_it_uses(game):
    card = cards(game(homebrew=f'{NAMES}maneuver "New":\n    requires in_reach(actor, target)\n'))["New"]
    assert [(line.lead, line.text) for line in card.parts["Terms"]] == [
        ("In reach", "Close enough to touch.")
    ]


def test_a_stat_is_spelt_as_the_descriptions_spell_it(game):
    card = cards(game(homebrew='maneuver "New":\n    "Regains HP."\n    actor.hp += 1\n'))["New"]
    assert card.parts["Effect"][0].text == "Add 1 to actor's HP."


def test_a_cost_is_counted(game):
    costs = {"1": "1 Point", "2": "2 Points", "(target.hp)": "Points equal to target's hp"}
    homebrew = "".join(f'maneuver "{told}":\n    costs {amount} grit\n' for amount, told in costs.items())
    found = cards(game("book: {phrases: {grit: Point(s)}}", homebrew))
    assert [found[each].cost for each in costs.values()] == list(costs.values())


def test_a_maneuver_with_no_effect_shows_only_its_own_figures(gears):
    found = cards(gears)
    assert (found["Stand"].figures, found["Attack"].figures) == (
        [("Penalty", "1")],
        [("Skill", "Melee Combat")],
    )


@pytest.mark.parametrize(
    ("written", "form"), [("ask(foe in fighters)", "query"), ("ask(1)", "call"), ("a_b + 1", "unheard_of")]
)
def test_a_form_with_no_wording_is_shown_as_written(written, form):
    node = parse_expression(Source("", written).whole())
    node.form = form
    words = Formulas(rulewright.ruleset("gallery/risk").game, {})
    assert words(node) == written
    node.form = "unheard_of"
    assert [line.text for line in Sentences(words).lines([node])] == [f"{written[0].upper()}{written[1:]}."]


def test_a_phrase_loses_no_argument_and_lapses_when_homebrew_replaces_its_action(game):
    def finish(phrase, homebrew=""):
        return tiers(cards(game(f"book: {{phrases: {{hurt: '{phrase}'}}}}", homebrew))["Finish"])["Up to 4"]

    assert finish("{victim} loses {amount}[ and {extra} more]") == "Target loses 2 and 5 more."
    assert finish("{victim} loses {amount}") == "Target loses 2, with extra 5."
    healing = "replace action hurt(victim, amount: number, extra: number = 0): victim.hp += amount\n"
    assert (
        finish("{victim} loses {amount}", healing)
        == "Follow \u201cHurt\u201d for target, with amount 2 and extra 5."
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("phrases: {hurts: x}", "Did you mean `hurt`"),
        ("phrases: {hurt: '{victm}'}", "Did you mean `victim`"),
        ("chances: [{tiers_by: 2d6, formula: (sise)d6}]", "sise"),
        ("chances: [{tiers_by: 2d6, formula: d6 / 2}]", "whole number"),
        ("chances: [{tiers_by: 2d6, formula: x = d6}]", "end in a formula"),
    ],
)
def test_a_faulty_entry_is_reported_where_it_is_written(game, entry, message):
    with pytest.raises(rulewright.RulesError, match=message) as problem:
        game(f"book: {{{entry}}}")
    assert "ruleset.yaml:4:" in str(problem.value)


def test_homebrew_is_marked(game):
    book = game(
        homebrew='maneuver "Kick" like "Finish"\nchange maneuver "Swing":\n    costs 2 grit\n'
        'change charm "Twig <i>":\n    bonus = 4\nremove rule "Grudge"\nmodifier "Luck" to power: +1\n'
    )
    marks = {title: card.mark for title, card in cards(book).items() if card.mark}
    assert marks == {"Kick": "Homebrew", "Swing": "Changed by homebrew", "Haymaker": "Changed by homebrew"}
    text = book.to_markdown()
    for line in ("*(Changed by homebrew)* | 4 | 3+ |", "| Luck *(Homebrew)* |", "- The rule Grudge."):
        assert line in text
    assert book.to_html().count('<article class="homebrew">') == 3
    assert "homebrew" not in game().to_markdown().lower()


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text(game):
    book = game()
    page = Page(book.to_html())
    assert not page.tags & {"script", "i"}
    # The title twice, a card and a row.
    assert page.text.count(MARKUP) == 4
    markdown = book.to_markdown()
    assert re.sub(r"\\(.)", r"\1", markdown).count(MARKUP) == 3
    assert not re.search(r"[<>\[\]`&]|\*c|://", re.sub(r"\\.", "", markdown))


def test_the_page_stands_alone(gears):
    text = gears.to_html()
    links = Page(text).links
    assert links and all(link[0] == "#" and f'id="{link[1:]}"' in text for link in links)
    assert "url(" not in text and "@import" not in text


@pytest.mark.parametrize(
    "folder",
    [each.parent for each in sorted(resources.RULESETS.rglob("ruleset.yaml"))],
    ids=lambda folder: folder.name,
)
def test_every_bundled_game_has_a_book_with_no_code_in_it(folder):
    rules = rulewright.ruleset(folder, sorted(folder.glob("homebrew/*.rules")))
    book = rulewright.book(rules)
    assert {str(each.label) for each in rules.game.maneuvers} <= set(cards(book))
    assert rules.manifest.get("credit", "") in Page(book.to_html()).text
    assert re.findall(r".*(?:[a-z]\\_[a-z]|\\[<>]=| == |as above).*", book.to_markdown()) == []


def test_the_command_writes_by_suffix_and_leaves_nothing_else(game):
    game()

    def status(file):
        return CliRunner().invoke(commands, ["book", "brawl", "-o", file], catch_exceptions=False).exit_code

    assert [status(each) for each in ("a.html", "a.md", "a.pdf", "nowhere/a.md")] == [0, 0, 2, 1]
    written = Path("a.html").read_text(encoding="utf-8")
    assert written.startswith("<!doctype html>")
    assert "- **Brawl** Everyone swings once." in Path("a.md").read_text(encoding="utf-8")
    Path("brawl/broken.rules").write_text("value x = nothing_such\n")
    assert status("a.html") == 1
    assert Path("a.html").read_text(encoding="utf-8") == written
    assert {each.name for each in Path().iterdir()} == {"a.html", "a.md", "brawl", "house.rules"}
