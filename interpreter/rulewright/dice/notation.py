"""Reads dice notation, and says in words how it was read."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from typing import NamedTuple

from rulewright import limits
from rulewright.diagnostics import Place, error

_COMPARE = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_IN_WORDS = {"<=": "{} or less", ">=": "{} or more", "<": "less than {}", ">": "more than {}", "=": "{}"}
_HEAD = re.compile(r"(\d*)d(\d+|%|f|\[[^\]]*\])?")
_SUFFIX = re.compile(r"(!!|!|kh|kl|dh|dl|k|ro|rr|r|x|cs)(<=|>=|==|<|>|=)?(-?\d+)?")


class Test(NamedTuple):
    """A test of one die's face, such as `<=2`."""

    comparison: str
    number: int

    def passes(self, face: int) -> bool:
        return bool(_COMPARE[self.comparison](face, self.number))

    def __str__(self) -> str:
        return _IN_WORDS[self.comparison].format(self.number)


class Dice(NamedTuple):
    number: int
    faces: Sequence[int]  # ascending; a face may repeat
    reroll: Test | None = None
    reroll_always: bool = False
    explode: str = ""  # "!" adds a die, "!!" adds to the same die
    keep: str = ""  # "kh", "kl", "dh" or "dl"
    keep_number: int = 0
    success: Test | None = None
    explode_on: Test | None = None  # the highest face, unless given

    def explodes(self, face: int) -> bool:
        return (
            self.explode_on.passes(face) if self.explode_on else bool(self.explode) and face == self.faces[-1]
        )

    def kept_ranks(self, thrown: int) -> range:
        """Which of `thrown` dice count, ranked from the highest down."""
        some = min(self.keep_number, thrown)
        split = some if self.keep in ("kh", "dh") else thrown - some
        return range(split, thrown) if self.keep in ("kl", "dh") else range(split if self.keep else thrown)

    def score(self, face: int) -> int:
        return int(self.success.passes(face)) if self.success else face

    @property
    def die(self) -> str:
        if isinstance(self.faces, range):
            return f"d{len(self.faces)}"
        return "dF" if self.faces == (-1, 0, 1) else f"d[{','.join(map(str, self.faces))}]"

    def __str__(self) -> str:
        text = f"{'' if self.number == 1 else self.number}{self.die}"
        if self.reroll:
            text += f"{'rr' if self.reroll_always else 'ro'}{self.reroll.comparison}{self.reroll.number}"
        text += f"x{self.explode_on.comparison}{self.explode_on.number}" if self.explode_on else self.explode
        text += f"{self.keep}{self.keep_number}" if self.keep else ""
        return text + (f"{self.success.comparison}{self.success.number}" if self.success else "")

    def in_words(self) -> str:
        steps = [f"roll {self.number} {self.die}"]
        if self.reroll:
            steps.append(f"reroll {self.reroll} {'until it is gone' if self.reroll_always else 'once'}")
        if self.explode:
            into = "as a new die" if self.explode == "!" else "and add it to the same die"
            again = "roll and reroll again" if self.reroll else "roll again"
            steps.append(f"on each {self.explode_on or self.faces[-1]} {again} {into}")
        if self.keep:
            verb = "keep" if self.keep[0] == "k" else "drop"
            steps.append(f"{verb} the {'highest' if self.keep[1] == 'h' else 'lowest'} {self.keep_number}")
        steps.append(f"count the dice that show {self.success}" if self.success else "add them up")
        return ", ".join(steps)


def whole_number(digits: str, place: Place) -> int:
    if len(digits) > 30 or abs(int(digits)) > limits.LARGEST_NUMBER:
        raise error(
            "limit",
            f"This number is past the limit of {limits.LARGEST_NUMBER:,}.",
            place,
            "Use a smaller one.",
        )
    return int(digits)


def read_dice(text: str, place: Place, default_faces: Sequence[int] | None) -> Dice:
    written = text.lower().replace(" ", "")
    head = _HEAD.match(written)
    if not head:
        raise error("dice", f"`{text}` is not a roll of dice.", place, "Write it like `d6` or `3d6`.")
    dice = Dice(whole_number(head[1] or "1", place), _faces(head[2], text, place, default_faces))
    position = head.end()
    while position < len(written):
        suffix = _SUFFIX.match(written, position)
        if not suffix:
            hint = "After the dice come `ro`, `rr`, `!`, `!!`, `x`, `kh`, `kl`, `dh` or `dl`."
            raise error("dice", f"`{written[position:]}` means nothing after dice.", place, hint)
        dice = _with_suffix(dice, suffix, place)
        position = suffix.end()
    return playable(dice, place)


def playable(dice: Dice, place: Place) -> Dice:
    """Refuses dice that are too many, or that would never stop rolling."""
    if dice.number > limits.DICE:
        raise error(
            "limit",
            f"{dice.number:,} dice are past the limit of {limits.DICE:,} in a roll.",
            place,
            "Roll fewer.",
        )
    if not 0 < len(dice.faces) <= limits.SIDES:
        raise error("limit", f"A die needs from 1 to {limits.SIDES:,} sides.", place, "Use another die.")
    if dice.reroll or dice.explode:
        barred = dice.reroll if dice.reroll_always else None
        standing = {face for face in dice.faces if not (barred and barred.passes(face))}
        if all(map(dice.explodes, standing)):
            hint = "Leave at least one face that neither rerolls nor explodes."
            raise error("endless-dice", f"`{dice}` would never stop rolling.", place, hint)
    return dice


def _faces(sides: str | None, text: str, place: Place, default: Sequence[int] | None) -> Sequence[int]:
    if sides is None:
        if default is None:
            hint = f"Write the sides, as in `{text}6`, or use a ruleset whose ruleset.yaml has `die: d6`."
            raise error("dice", f"`{text}` does not say which die to roll.", place, hint)
        return default
    if sides == "f":
        return (-1, 0, 1)
    if sides.startswith("["):
        if not re.fullmatch(r"\[-?\d{1,4}(,-?\d{1,4})*\]", sides):
            hint = "Write them like `d[0,0,1,2]`."
            raise error("dice", "The faces of a die are whole numbers from -9999 to 9999.", place, hint)
        return tuple(sorted(map(int, sides[1:-1].split(","))))
    return range(1, (100 if sides == "%" else whole_number(sides, place)) + 1)


def _with_suffix(dice: Dice, suffix: re.Match[str], place: Place) -> Dice:
    word, comparison, digits = suffix.groups()
    rest = suffix[0][len(word) :]
    if word == "r":
        rest = rest or "1"
        hint = f"Write `ro{rest}` to reroll once, or `rr{rest}` to reroll until the die shows something else."
        raise error("dice", "Dice rollers disagree on what a bare `r` means.", place, hint)
    if word in ("ro", "rr", "x", "cs"):
        if digits is None:
            raise error("dice", f"`{word}` needs a face to test.", place, f"For example, `{word}<=2`.")
        test = Test((comparison or "=").replace("==", "="), whole_number(digits, place))
        if word == "cs" and not dice.success:
            return dice._replace(success=test)
        if word == "x" and not comparison and test.number not in dice.faces:
            message = f"`x` explodes dice on a face, and a {dice.die} has no {digits}."
            raise error("dice", message, place, f"To multiply, write `*{digits}`.")
        if word == "x" and not dice.explode:
            return dice._replace(explode="!", explode_on=test)
        if word[0] == "r" and not dice.reroll:
            return dice._replace(reroll=test, reroll_always=word == "rr")
    elif word in ("!", "!!"):
        if rest:
            hint = "To explode on other faces, name them after an `x`, as in `d10x>=9` or `d6x1`."
            raise error("dice", f"`{word}` explodes on the highest face only.", place, hint)
        if not dice.explode:
            return dice._replace(explode=word)
    elif not dice.keep:
        keep = "kh" if word == "k" else word
        return dice._replace(keep=keep, keep_number=whole_number(digits or "1", place))
    raise error("dice", f"`{suffix[0]}` is a second instruction of its kind on one roll.", place, "Keep one.")
