"""The text that `new` starts a maneuver or a homebrew with, drawn from the ruleset's own rules."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rulewright.api.authoring.showing import text_of
from rulewright.api.loading.rulesets import Ruleset
from rulewright.checker.game import Game, Maneuver
from rulewright.diagnostics import misuse, suggest
from rulewright.program.model import FLAG, plural, slug
from rulewright.syntax.tree import Node

_DESCRIPTION = '"Say here what it does."'


class Template(NamedTuple):
    text: str
    offered: bool = True  # by a choice of the ruleset's own


def _block(head: str, lines: Iterable[str]) -> str:
    return f"{head}:\n" + textwrap.indent("\n".join(lines), "    ") + "\n"


def _written(node: Node) -> str:
    return textwrap.dedent(" " * (node.place.column - 1) + node.place.text).rstrip()


def _commented(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="# ", subsequent_indent="# ")


def maneuver_text(ruleset: Ruleset, name: str, like: str | None) -> Template:
    """A game without maneuvers gets a row of a table that its fighters choose from, such as a tactic."""
    game = ruleset.game
    chosen_from = [kind.name for kind in game.trials if kind.labels and kind.name != "maneuver"]
    # A table that is offered whole comes before one that is offered in part, as weapons in hand are.
    chosen_from.sort(key=lambda kind: kind not in game.choices or _is_narrowed(game, kind))
    kinds = ["maneuver"] * bool(game.maneuvers) + chosen_from
    models = [(kind, each) for kind in kinds for each in game.declarations.of(kind)]
    found = [(kind, each) for kind, each in models if like is None or slug(each.name) == slug(like)]
    if like is not None and not found:
        hint = suggest(like, [each.name for _, each in models], "choices") or "Leave out --like."
        raise misuse(f"`{ruleset.name}` has nothing called `{like}` to start from.", hint)
    if not found:
        return Template(_first_maneuver(game, name), offered=False)
    kind, model = found[0]
    if kind == "maneuver":
        parent = next((each for each in game.maneuvers if like and each.label == model.name), None)
        return Template(_maneuver(game, name, parent or _plainest(game)))
    cells = textwrap.dedent(text_of(ruleset, model.node).partition("\n")[2]).splitlines()
    fields = _commented(f"{plural(kind).capitalize()} have: {', '.join(game.kinds[kind].fields)}.")
    lines = [_DESCRIPTION, *(each for each in cells if not each.startswith('"'))]
    return Template(f"{fields}\n" + _block(f'{kind} "{name}" like "{model.name}"', lines))


def _is_narrowed(game: Game, choice: str) -> bool:
    place = game.choices[choice]
    line = place.source.text.split("\n")[place.line - 1]
    return bool(re.search(rf"chooses {re.escape(choice)} (from|where)", line))


def _plainest(game: Game) -> Maneuver:
    """The first of those with fewest parts that do something to a target."""
    names = [each.name for each in game.signature[1:2]]

    def intricacy(maneuver: Maneuver) -> tuple[bool, int, int]:
        text = " ".join(each.text for each in maneuver.body)
        aimed = any(re.search(rf"\({game.signature[0].name}, {name}\b", text) for name in names)
        return not aimed, len(maneuver.parts), len(maneuver.body) or 100

    return min(game.maneuvers, key=intricacy)


def _maneuver(game: Game, name: str, parent: Maneuver) -> str:
    """Restates the parent's effect, and offers a line of each other sort from the game's own maneuvers."""
    aimed = f"{game.signature[:2][-1].name} "

    def sample(lines_of: Callable[[Maneuver], Iterable[str]]) -> list[str]:
        """The parent's own comes first, since another's may contradict it."""
        lines = list(lines_of(parent)) or [line for each in game.maneuvers for line in lines_of(each)]
        return sorted(lines, key=lambda line: (aimed not in line, len(line)))[:1]

    flags = [each for each, field in game.kinds["maneuver"].fields.items() if field.type == FLAG]
    tags = Counter(tag for each in game.maneuvers for tag in flags if tag in each.cells.keys() - parent.cells)
    samples = [
        *(f"tags {tag}" for tag, _ in tags.most_common(1)),
        *sample(lambda each: (node.text for node in each.requirements.values())),
        *sample(lambda each: (f"costs {node.text}" for node in each.costs.values())),
        *sample(lambda each: (node.text for _, node in each.parts.values() if node.form == "modifier")),
    ]
    told = ", ".join(each.name for each in game.signature)
    about = f"Its lines can use {told}. It inherits all that it does not restate."
    lines = [_DESCRIPTION, *(f"# {each}" for each in samples), *map(_written, parent.body)]
    return f"{_commented(about)}\n" + _block(f'maneuver "{name}" like "{parent.label}"', lines)


def _first_maneuver(game: Game, name: str) -> str:
    """Nothing in the ruleset would offer it, so it comes with a rule that does."""
    told = [each.name for each in game.signature if each.default is None]
    text = _block(f'maneuver "{name}"', [_DESCRIPTION, f'say "{{{told[0]}}} uses {name}."'])
    event = next((each for each in ("round", *game.actions) if each in game.actions), None)
    if event is None or told != ["actor", "target"]:
        return text
    offer = [
        "rival = first(other in fighters where other.side is not user.side) otherwise user",
        "user chooses maneuver from legal(user, rival)",
        "if maneuver is not none: pay_for(maneuver, user, rival); perform(maneuver, user, rival)",
    ]
    rule = _block(f'rule "Maneuvers" before {event}', [_block("for each user in fighters", offer).rstrip()])
    return f"{text}\n# The ruleset has no maneuvers of its own, so this offers them.\n{rule}"


def homebrew_text(ruleset: Ruleset) -> str:
    """Restates one rule and one row as they are, so that it changes nothing until it is edited."""
    game = ruleset.game
    declared = game.declarations
    parts = []
    rules = [text_of(ruleset, each.node) for each in declared.of("value") or declared.of("action")]
    numeric = [each for each in rules if re.search(r"[-+*] ", each) and len(each) < 200]
    if rules:
        parts.append(f"# `replace` goes before any rule.\nreplace {(numeric or [min(rules, key=len)])[0]}\n")
    tables = [kind for kind in declared.row_categories if kind not in ("maneuver", "fighter")]
    rows = [text_of(ruleset, each.node) for kind in tables for each in declared.of(kind)]
    if row := next((each for each in rows if re.search(r"= [-+]?\d", each) and " like " not in each), None):
        parts.append(f"# `change` restates part of a row or a maneuver.\nchange {row}\n")
    parts.append("# `remove` takes a rule's sort and its name. Anything else here is added to the game.\n")
    return "\n".join(parts)
