"""Attaches modifiers to what they modify, hooks to what they wait for, and answers to their policies."""

from __future__ import annotations

from rulewright.checker.choices import ANYTHING
from rulewright.checker.declarations import Declaration
from rulewright.checker.game import Game, Maneuver, Parameter, Part
from rulewright.checker.homes import is_told_of
from rulewright.checker.hooks import ANY_MANEUVER, clauses, maneuver_event
from rulewright.checker.tables import inherited
from rulewright.checker.tiers import flattened
from rulewright.diagnostics import NOWHERE, error
from rulewright.program.code import Variable
from rulewright.program.model import FRACTION, NUMBER, slug
from rulewright.syntax.tree import Node, Word


def attach_parts(game: Game) -> None:
    parts = [Part(each.name, each.node) for each in game.declarations.of("modifier")]
    parts += [
        Part(name, Node("hook", [*node.parts[1:3], None, *node.parts[3:]], node.place))
        for name, node, _, _ in game.declarations.of("rule")
    ]
    for maneuver in game.maneuvers:
        parts += [Part(label, node, maneuver) for label, node in maneuver.parts.values()]
    for name, node, _, _ in game.declarations.of("condition"):
        for line in flattened(node.parts[2].parts) if node.parts[2] and name in game.conditions else []:
            with game.report:
                if line.form in ("modifier", "hook"):
                    label = line.form == "modifier" and line.parts[0]
                    parts.append(
                        Part(label or name.replace("_", " ").capitalize(), line, game.conditions[name])
                    )
                elif line.form != "bare" or line.parts[0].form != "text":
                    hint = "Put it under a hook such as `after round:`."
                    raise error("misplaced", "A condition holds only modifiers and hooks.", line.place, hint)
    for part in parts:
        with game.report:
            if part.node.form == "modifier":
                target, table = _modified(game, part), game.modifiers
            else:
                target, table = _event(game, part.node.parts[1]), game.hooks
            table.setdefault(target, []).append(_with_holder(game, target, part))
    # No file name and no position in a file decides an order.
    for modifiers in game.modifiers.values():
        modifiers.sort(key=lambda part: slug(part.label))
    for hooks in game.hooks.values():
        hooks.sort(key=lambda part: (-_priority(part.node), slug(part.label)))
    game.stackings = {each.name: each.node for each in game.declarations.of("stacking")}


def _named_holder(game: Game, part: Part) -> Parameter | None:
    """The `target` of `modifier to defence of target`, or of `before hurt of target`, inside a maneuver."""
    owner = part.node.parts[2]
    things = [each for each in game.signature if each.type.form == "thing"]
    roles = {each.name: each for each in things if isinstance(part.home, Maneuver)}
    if owner and part.node.form == "hook" and owner not in roles:
        hint = "Only a maneuver's hook says whose it is. Narrow any other with `when`."
        raise game.unknown(owner, f"Nobody here is called `{owner}`.", roles, "names", hint)
    return roles.get(owner)


def _with_holder(game: Game, name: str, part: Part) -> Part:
    """A maneuver's part that is told of no maneuver goes by a flag on one of those who take part."""
    actor, routine = game.signature[0], game.values.get(name) or game.actions.get(name)
    holder = _named_holder(game, part) or actor
    if not isinstance(part.home, Maneuver):
        return part
    is_told = routine and is_told_of(routine.parameters, game.kinds["maneuver"])
    if holder is actor and (is_told or name == ANY_MANEUVER or name[0] == '"'):
        return part
    assert holder.type.kind
    flags = Variable(f"{holder.name} of {part.home.label}", holder.type.kind.shape, local=False)
    part.home.flags.setdefault(holder.name, flags)
    return part._replace(holder=holder)


def _priority(hook: Node) -> float:
    return sum(float(each.parts[0].text.replace(" ", "")) for each in clauses(hook, "priority"))


def _modified(game: Game, modifier: Part) -> str:
    name, owner = modifier.node.parts[1:3]
    holder = _named_holder(game, modifier)
    if holder and holder.type.kind:
        kinds = [holder.type.kind]
    else:
        kinds = [game.kind(owner)] if owner else list(game.kinds.values())
    value = game.values.get(name)
    fields = [kind.fields[name] for kind in kinds if name in kind.fields]
    first = value.parameters[0].type.kind if value and value.parameters else None
    if (
        value
        and first
        and not (owner or holder)
        and fields
        and not fields[0].fixed
        and fields[0].owner is not first
    ):
        hint = f"Write `to {name} of {first.name}`, or `to {name} of {fields[0].owner.name}`."
        raise error("ambiguous", f"`{name}` is both a value and a stat.", name.place, hint)
    if value and (holder or not owner or first is kinds[0]):
        return str(name)
    if not fields:
        known = [*game.values, *(each for kind in kinds for each in kind.fields)]
        raise game.unknown(name, f"There is no stat or value called `{name}` to modify.", known)
    if len(fields) > 1:
        hint = f"Say which, as in `to {name} of {fields[0].owner.name}`."
        raise error(
            "ambiguous",
            f"Both {fields[0].owner.name} and {fields[1].owner.name} have `{name}`.",
            name.place,
            hint,
        )
    if fields[0].type not in (NUMBER, FRACTION) or fields[0].per:
        hint = "Declare a `value` that reads it, and modify that."
        raise error(
            "type", f"Only a single number can be modified, and `{name}` is not one.", name.place, hint
        )
    return f"{fields[0].owner.name}.{name}"


def _event(game: Game, name: Word) -> str:
    if not name.quoted and (name in game.actions or name == ANY_MANEUVER):
        return str(name)
    maneuvers = game.kinds["maneuver"]
    if slug(name) in maneuvers.rows:
        return maneuver_event(name)
    known = [*game.actions, ANY_MANEUVER, *maneuvers.labels]
    raise game.unknown(name, f"No action or maneuver is called `{name}`.", known, "events")


def declare_policies(game: Game) -> None:
    """Unless a ruleset writes its own, `sensible` takes each choice's default and `random` any option."""

    def build(declaration: Declaration, parent: dict[str, list[Node]] | None) -> dict[str, list[Node]]:
        answers = dict(parent or {})
        for node in (declaration.node, *declaration.changes):
            own: dict[str, Word] = {}
            behind = dict(answers)
            for answer in (each for each in node.parts[2:] if each.form == "answer"):
                name, *preferences = answer.parts
                with game.report:
                    if own.setdefault(slug(name), name) is not name:
                        raise error(
                            "duplicate",
                            f"This policy answers `{name}` twice.",
                            name.place,
                            "List all of its preferences under one `choose`.",
                            own[slug(name)].place,
                        )
                answers[slug(name)] = preferences + behind.get(slug(name), behind.get(ANYTHING, []))
        return answers

    at_random = Node("preference", [Word.at("at random", NOWHERE), None, None], NOWHERE)
    policies = inherited(game, "policy", build, {"sensible": {}, "random": {ANYTHING: [at_random]}})
    kind = game.kinds["side"].fields["policy"].type.kind
    assert kind
    for name, answers in policies.items():
        kind.add_row(name)
        game.policies.append(answers)
    game.kinds["side"].fields["policy"].default = Word.at("sensible", NOWHERE)


def check_answers(game: Game) -> None:
    for declaration in game.declarations.of("policy"):
        for node in (declaration.node, *declaration.changes):
            for name in (each.parts[0] for each in node.parts[2:] if each.form == "answer"):
                with game.report:
                    if slug(name) not in game.choices and name != ANYTHING:
                        message = f"The rules never offer a choice called `{name}`."
                        raise game.unknown(name, message, [*game.choices, ANYTHING], "choices")
