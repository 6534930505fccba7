"""Habits from English, arithmetic and other languages, and what to write instead."""

from __future__ import annotations

import re

_TYPES = r"(?:number|fraction|flag|dice|range|set|list|pool)\b"
# Each is matched against the line, with ^^ written in where the parser stopped. The first that fits wins.
_HABITS = [
    (r"^\s*(?:\^\^)?(?://|/\*|--)", "This is not how a comment starts.", "Start it with `#`."),
    (r"^\s*(?:elif|elsif|elseif)\b", "`else` and `if` are two words.", "Write `else if`."),
    (r"^\s+otherwise(?:\^\^)?\s*(?::|if\b)", "`otherwise` does not follow an `if`.", "Write `else`."),
    (r"^\s*\^\^else\b", "This `else` has no `if`.", "Line it up with its `if`."),
    (r"^\s+(while|until) ", r"A loop does not start with `\1`.", r"Write `repeat \1 ...:`."),
    (r"^\s+unless ", "There is no `unless` in rules.", "Write `if not ...:`."),
    (r"^\s+(let|var|set) \^\^", r"A name is given its value without `\1`.", "Write `name = ...`."),
    (
        r"^(def|function) ",
        r"There is no `\1` in rules.",
        "Write `action` for something that happens, or `value` for something worked out.",
    ),
    (
        r'^(?:reaction|trigger|passive) "[^"]*" *\^\^',
        "A reaction is a `rule`.",
        'Write `rule "Name" after ...`.',
    ),
    (
        r"^\s+((?:up to )?-?\d+(?:\+| to -?\d+)?) +(\w+) +\^\^(\w[\w ]*):",
        "A tier's name of several words goes in double quotes.",
        r'Write `\1 "\2 \3":`.',
    ),
    (
        r"\bbecomes \w+ \^\^for (\d+) (\w+)",
        "A duration starts with `until`.",
        r"Write `until end of next \1 \2`.",
    ),
    (
        r"\buntil (?:\^\^the )?(start|end) of (?:their|her|his|its|your|the) (?:\^\^)?((?:next )?\w+)",
        "A duration takes no `the`, and no word for whose it is.",
        r"Write `until \1 of \2`. If that action is told of a fighter, only the holder's own counts.",
    ),
    (
        r"\bties to ([\w.]+) \^\^if\b",
        "A choice between two needs brackets here.",
        r"Write `ties to (\1 if ... else ...)`.",
    ),
    (
        r"\bcosts (\S+) ([\w.]+?)\^\^((?:\.\w+)+)",
        "A cost is a stat of the actor, or of the actor's side.",
        r"For anyone else's, write `requires \2\3 >= \1`, and `\2\3 -= \1` among the effects.",
    ),
    (r"\[(\w+) +\^\^(\w+)\]", "A name is one word.", r"Write `\1_\2`."),
    (r"([\w.]+)\.(\w+)\^\^\(", r"`\2` takes what it works on in its brackets.", r"Write `\2(\1, ...)`."),
    (r"^(before|after) ", "A rule needs a name.", r'Write `rule "Name" \1 ...`.'),
    (r"\bfor \^\^(\w+)", "`for` needs `each`.", r"Write `for each \1`."),
    (r"\bif\b.*\^\^then\b", "An `if` takes no `then`.", "Write `:` in its place."),
    (r"^\s*say \^\^", "What is said goes in double quotes.", 'Write it like `say "{fighter} falls."`.'),
    (
        r'^(\w+) \^\^"([\w ]+)"',
        r"The name after `\1` takes no quotes.",
        "Write one word, such as `leg_sweep`.",
    ),
    (r"^\s+(-?\d+) ?\^\^- ?(\d+)", "A tier's numbers are joined by `to`.", r"Write `\1 to \2`."),
    (
        r'^\s*modifier( "[^"]*")?:? *\^\^',
        "A modifier says what it changes.",
        'Write it like `modifier "Label" to attack: +1`.',
    ),
    (r"^\s*modifier\b.*\^\^if\b", "A modifier's test starts with `when`.", "Write `when` for this `if`."),
    (
        r"\b(?:in|from|each) [\w.]+ \^\^(if|when)\b",
        "A list is narrowed by `where`.",
        r"Write `where` for this `\1`.",
    ),
    (
        r"\b(?:less|fewer|lower|greater|more|higher) (?:\^\^)?than\b|\bis \^\^[<>]|\bis at \^\^",
        "Numbers are compared with a sign alone.",
        "Write `<`, `<=`, `>` or `>=`, as in `fighter.hp < 3`.",
    ),
    (
        r"\b(?:if|when|where|while|until|and|or) ([\w.]+) \^\^in (-?\w+) to (-?\w+)",
        "`in` is not a test.",
        r"Write `\1 >= \2 and \1 <= \3`.",
    ),
    (
        r'(\w+) (in|from) \^\^\[("[^"]*"), *("[^"]*")',
        "A list is not written out in rules.",
        r"Narrow the whole kind, as in `\1 \2 \1s where \1 is \3 or \1 is \4`.",
    ),
    (r"\^\^=([<>])", r"`=\1` is back to front.", r"Write `\1=`."),
    (
        r"[<>]=? *([\w.]+) *\^\^([<>]=?)",
        "Two comparisons cannot share a number.",
        r"Write `... and \1 \2 ...`.",
    ),
    (r"([\w.]+) *([*/])\^\^=", r"There is no `\2=`.", r"Write `\1 = \1 \2 ...`."),
    (r"(\d+) +\^\^(d\d+)", "Dice are written with no space.", r"Write `\1\2`."),
    (r"([\w.]+) +\^\^(d\d+)", "A number of dice that is worked out goes in brackets.", r"Write `(\1)\2`."),
    (
        r"(\d+)\^\^(d\d+)d(\d+)",
        "A second `d` does not say which dice to drop.",
        r"Write `\1\2dl\3` or `\1\2dh\3`.",
    ),
    (r"(\d+d\d+)\^\^=(\d+)$", "A single `=` compares nothing.", r"Write `\1==\2`."),
    (r"\{.*\} *\^\^", "A group says which of its rolls to keep.", "Add `kh1` for the highest, or `kl1`."),
    (r"[\w)] *\^\^x(?:\b|\d)|\d\^\^[(a-z]", "A sign is missing here.", "To multiply, write `*`."),
    (r"(\d+)\^\^,(\d+)", "A number holds no comma.", "Write it like `0.5` or `1500`."),
    (r"\.\^\^\s*$", "A line does not end with a full stop.", "Delete it."),
    (r"^\s+(\w+) +\^\^" + _TYPES, "A `:` is missing here.", r"Write `\1:` before the type."),
    (r"^\s+(\w+)(?: +\^\^|\^\^-)(\w+) *[:=]", "A name is one word.", r"Write `\1_\2`."),
]
_IN_A_KIND = [
    (r"^\s+(\w+)(?: *\^\^=|: *\^\^) *(\S+)", "A stat needs a type.", r"Write it like `\1: number = \2`.")
]
_ELSEWHERE = [(r"^\s+(\w+): *\^\^(.*\S)", "In rules, a value is given with `=`.", r"Write `\1 = \2`.")]
# A pattern is tried from every position, so a long line would take its square.
_REACH = 200


def habit(before: str, after: str, in_a_kind: bool) -> tuple[str, str] | None:
    """A message and a hint for a line, given as its two sides of the point where the parser stopped."""
    line = f"{before[-_REACH:]}^^{after[:_REACH].partition('#')[0]}"
    for pattern, message, hint in _HABITS + (_IN_A_KIND if in_a_kind else _ELSEWHERE):
        if found := re.search(pattern, line):
            return found.expand(message), found.expand(hint)
    return None
