"""`play`."""

from __future__ import annotations

import contextlib
import getpass
import itertools
import os
import shutil
import signal
import sys
import textwrap
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import click

import rulewright
from rulewright.cli.playing import _STYLES
from rulewright.cli.terminal import with_changes, with_seed
from rulewright.diagnostics import RulesError, UsageError, misuse, printable

if TYPE_CHECKING:
    from rulewright.api.hand_play import Choice, Roll, Sitting

_HELP = """\
A choice: its number, its name or the start of it. Enter takes the one marked *.
Dice: each face, as in `3 7 9`, or a total, as in `=12`. Enter rolls them for you.
  help OPTION  tells all about one of the options
  undo         takes back your last answer
  look         shows how everyone stands
  save [FILE]  writes the fight as an example, and keeps that up to date
  quit         leaves, and offers to save
If an option has one of these names, put / before the command."""
_COMMANDS = ("undo", "look", "save", "quit", "help", "?")
# Enough of the trace to see where an undo has led.
_RECAP = 5


def _say(text: str = "", **style: Any) -> None:
    text = printable(text)
    # A terminal would break a long line mid-word, and lose its depth in the trace.
    if sys.stdout.isatty() and "\n" not in text:
        indent = " " * (len(text) - len(text.lstrip()) + 4)
        width = max(len(indent) + 20, shutil.get_terminal_size().columns)
        text = textwrap.fill(
            text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
    click.echo(click.style(text, **style))


def _refuse(problem: RulesError) -> None:
    first = problem.diagnostics[0]
    _say(f"{first.message} {first.hint}".strip(), fg="red")


def _read(prompt: str, secret: bool = False) -> str:
    if secret and sys.stdin.isatty():
        return getpass.getpass(printable(prompt)).strip()
    text = input(printable(prompt)).strip()
    if not sys.stdin.isatty():
        _say("" if secret else text)
    return text


class _Prompt:
    def __init__(self, sitting: Sitting, file: str | None) -> None:
        self.sitting, self.file = sitting, file
        self.written = False
        self.seen: set[Hashable] = set()

    def run(self) -> None:
        _say(f"You play {' and '.join(self.sitting.sides)}. Seed: {self.sitting.seed}.", dim=True)
        _say("Type `help`, `look`, `undo`, `save` or `quit` at any prompt.\n", dim=True)
        try:
            while self._turn():
                self._keep()
            self._keep()
            while self.sitting.question and self.sitting.answers and not self.written:
                name = _read(f"Save the fight? A file name, `no`, or Enter for {self._free_name()}: ")
                if name.lower() in ("n", "no"):
                    break
                self._save("" if name.lower() in ("y", "yes") else name)
        except (EOFError, KeyboardInterrupt) as leaving:
            if isinstance(leaving, KeyboardInterrupt):
                # A second press must not cut the saving short.
                signal.signal(signal.SIGINT, signal.SIG_IGN)
            _say()
            # There is nobody to ask, and the answers may have taken an evening.
            if (self.sitting.answers or self.file) and not self._save("") and self.sitting.answers:
                self._save(self._free_name())
            if isinstance(leaving, KeyboardInterrupt):
                raise

    def _turn(self) -> bool:
        """Shows what is new, and reads until the fight moves. False is for leaving."""
        from rulewright.api.hand_play import Choice

        sitting, question = self.sitting, self.sitting.question
        self._show(line for key, line in sitting.lines.items() if key not in self.seen)
        self.seen = set(sitting.lines)
        if question is None:
            _say()
            self._show(sitting.ending)
            if sitting.problem:
                click.echo(sitting.problem, err=True)
            prompt = "The fight is over. `save`, `undo`, or Enter to leave: "
        else:
            prompt = self._menu(question) if isinstance(question, Choice) else self._dice(question)
        while True:
            text = _read(prompt, isinstance(question, Choice) and question.secret)
            word, _, rest = text.removeprefix("/").partition(" ")
            offered = isinstance(question, Choice) and text[:1] != "/" and question.named(text) is not None
            command = word.lower() if word.lower() in _COMMANDS and not offered else ""
            try:
                if command == "quit" or (question is None and not text):
                    return False
                if command == "undo":
                    self._undo()
                    return True
                if not command:
                    sitting.answer(text)
                    return True
                self._aside(command, rest.strip())
            except RulesError as problem:
                _refuse(problem)

    def _show(self, lines: Iterable[tuple[str, str]]) -> None:
        for kind, line in lines:
            _say(line, **_STYLES.get(kind, {}))

    def _menu(self, choice: Choice) -> str:
        from rulewright.api.telling.trace import as_words

        lead, usual = f"{choice.who}, {choice.name}", as_words(choice.suggested)
        if choice.numeric:
            hint = choice.span
        elif all(isinstance(each, bool) for each in choice.options):
            hint = "yes or no"
        else:
            names, hint = list(map(as_words, choice.options)), f"1 to {len(choice.options)}"
            for at, (name, option) in enumerate(zip(names, choice.options, strict=True), 1):
                marked = option == choice.suggested and not choice.secret
                entry = f" {'*' if marked else ' '}{at:>2}. {name:<{max(map(len, names))}}  "
                room = max(20, shutil.get_terminal_size().columns - len(entry) - 1)
                about = textwrap.shorten(self.sitting.about(option), room, placeholder="...")
                click.echo(printable(entry) + click.style(printable(about), dim=True))
        # Showing what Enter takes would give away a secret that was left to it.
        return f"{lead} ({hint}; typing is hidden): " if choice.secret else f"{lead} ({hint}) [{usual}]: "

    def _dice(self, roll: Roll) -> str:
        so_far = f", after {' '.join(map(str, roll.so_far))}" if roll.so_far else ""
        return f"Roll {roll.dice}{f' ({roll.purpose})' if roll.purpose else ''}{so_far}: "

    def _undo(self) -> None:
        self.sitting.undo()
        _say("Undone. Back to:", dim=True)
        self.seen = set(list(self.sitting.lines)[:-_RECAP])

    def _aside(self, command: str, rest: str) -> None:
        if command == "save":
            self._save(rest)
        elif command == "look":
            for name, stats in self.sitting.stats():
                _say(f"{name}: {stats}")
        elif rest:
            for line in self.sitting.explained(rest):
                _say(line)
        else:
            _say(_HELP)

    def _free_name(self) -> str:
        names = (f"{self.sitting.scenario.name}-{number}.yaml" for number in itertools.count(1))
        return next(name for name in names if not os.path.lexists(name))

    def _save(self, name: str, quietly: bool = False) -> bool:
        file = os.path.expanduser(name.strip("\"'")) or self.file or self._free_name()
        try:
            self.sitting.save(file, overwrite=self.written and file == self.file)
        except RulesError as problem:
            _refuse(problem)
            return False
        self.file, self.written = file, True
        if not quietly:
            _say(f"Saved. `rulewright test {file}` replays it.")
        return True

    def _keep(self) -> None:
        """After every answer, so that not even a closed window loses the fight."""
        if self.file and (self.sitting.answers or self.written or not self.sitting.question):
            self._save("", quietly=self.written)


@click.command()
@click.argument("scenario")
@click.option("--side", "sides", multiple=True, metavar="NAME", help="A side to play. By default, the first.")
@click.option("--real-dice", is_flag=True, help="Type in the dice that you roll.")
@click.option("--save", type=click.Path(dir_okay=False), help="Keep the fight in this file, as an example.")
@with_seed
@with_changes
def play(
    scenario: str, sides: tuple[str, ...], real_dice: bool, save: str | None, seed: int | None, **changes: Any
) -> None:
    """Play a fight by hand, at the prompt."""
    from rulewright.api.hand_play import Sitting

    if sys.stdin.isatty():
        # Importing it gives the prompt line editing and history.
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401
    try:
        if save and (os.path.lexists(save) or not save.lower().endswith((".yaml", ".yml"))):
            raise misuse(f"The fight cannot be kept in `{save}`.", "Name a new file that ends in `.yaml`.")
        if save and not os.path.isdir(os.path.dirname(save) or "."):
            raise misuse(f"There is no folder for `{save}`.")
        sitting = Sitting(rulewright.scenario(scenario, **changes), sides, real_dice, seed)
    except RulesError as problem:
        click.echo(problem, err=True)
        sys.exit(2 if isinstance(problem, UsageError) else 1)
    _Prompt(sitting, save).run()
    sys.exit(1 if sitting.problem else 0)
