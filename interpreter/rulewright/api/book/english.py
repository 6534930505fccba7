"""English grammar, for names whose meaning the book cannot know."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright.api.telling.sums import spaced

_MODALS = ("may", "can", "must", "will", "is")
_ARTICLES = ("a", "an", "the")
_PREPOSITIONS = ("against", "at", "by", "for", "from", "in", "of", "on", "to", "with")
# `hands full` and `spare in reach` are had, where `needs a shot` is done.
_POSSESSION = r"\w+s (full|empty|free|left|ready|up|down)|\w+(?<!ed)(?<!ing)(?<!s) (in|at) (reach|hand)"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def title_of(name: str) -> str:
    return capitalised(spaced(name))


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", ":")) else f"{text}."


def article(noun: str) -> str:
    return "an" if noun.lower().startswith(tuple("aeiou")) and not noun.startswith(("one", "uni")) else "a"


def possessive(owner: str) -> str:
    return f"{owner}'" if owner.endswith("s") else f"{owner}'s"


def counted(text: str) -> str:
    """Settles each `Action(s)` by the number in front of it."""
    return re.sub(r"(?<=\w)\(s\)", "s", re.sub(r"(?<![\d.])(1 \w+)\(s\)", r"\1", text))


def bracketed(text: str) -> str:
    """In one pair of brackets, if it is not in one already."""
    depths = [text.count("(", 0, at) - text.count(")", 0, at) for at in range(1, len(text))]
    return text if depths and all(depths) else f"({text})"


def quoted(name: str) -> str:
    return f"\u201c{capitalised(name)}\u201d"


def acronyms(texts: Iterable[str]) -> dict[str, str]:
    """The words that these texts only ever write in capitals, by their lower case."""
    words = {word for text in texts for word in re.findall(r"[^\W\d_]{2,}", re.sub(r"\{.*?\}", "", text))}
    return {word.lower(): word for word in words if word.isupper() and word.lower() not in words}


def takes_object(name: str) -> bool:
    return name.rpartition(" ")[2] in _PREPOSITIONS


def predicate(name: str, negated: bool = False, others: Iterable[str] = ()) -> str:
    """What a yes-or-no name says of its subject: `is in reach of target`, `does not need a shot`."""
    first, *rest = name.split() or [name]
    objects, not_ = listed(others), ["not"] * negated
    if first in _MODALS:
        words = [first, *not_, *rest]
    elif first == "has":
        words = ["does not have" if negated else first, *rest]
    elif first.endswith("ed") and rest[:1] and rest[0] in _ARTICLES:
        words = ["has", *not_, first, *rest]
    elif re.fullmatch(_POSSESSION, name):
        words = ["does not have" if negated else "has", name]
    elif re.search("[^su]s$", first) and (rest or objects):
        stem = re.sub("(?<=..)ies$", "y", first) if len(first) > 4 else first
        stem = re.sub("(?<=ss|ch|sh)es$|(?<=[xo])es$|s$", "", stem)
        words = [f"does not {stem}" if negated else first, *rest]
    else:
        words = ["is", *not_, name]
        if objects and not (takes_object(name) or first.endswith("ing")):
            objects = f"{'of' if first in ('in', 'within', 'out') else 'as regards'} {objects}"
    return " ".join([*words, objects]).strip()
