import os
import select
import subprocess
import sys

import pytest
import rulewright

pty = pytest.importorskip("pty")
# A new session's leader takes the first terminal that it opens, and only then does Ctrl-C reach it.
START = "import os; os.close(os.open(os.ttyname(0), os.O_RDWR)); from rulewright.cli import main; main()"


class Terminal:
    def __init__(self, folder, arguments):
        self.keys, inner = pty.openpty()
        self.unread = ""
        self.process = subprocess.Popen(
            [sys.executable, "-c", START, "play", *arguments.split()],
            stdin=inner,
            stdout=inner,
            stderr=inner,
            cwd=folder,
            env=os.environ | {"TERM": "dumb"},
            start_new_session=True,
        )
        os.close(inner)

    def until(self, text):
        while text not in self.unread:
            assert select.select([self.keys], [], [], 30)[0], f"No {text!r} in {self.unread!r}"
            self.unread += os.read(self.keys, 4096).decode(errors="replace")
        before, _, self.unread = self.unread.partition(text)
        return before

    def answer(self, prompt, keys):
        shown = self.until(prompt) + self.until(": ")
        os.write(self.keys, keys.encode())
        return shown

    def interrupt(self):
        """Python's line editor misses a Ctrl-C in the instant after its prompt, so press until it answers."""
        for _ in range(30):
            os.write(self.keys, b"\x03")
            if select.select([self.keys], [], [], 0.5)[0]:
                return


@pytest.fixture
def terminal(tmp_path):
    opened = []

    def start(arguments):
        opened.append(Terminal(tmp_path, arguments))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.keys)


def test_a_whole_turn_with_real_dice_a_slip_and_an_undo(terminal, tmp_path):
    screen = terminal("punkapocalyptic/rabiosa-turn --real-dice")
    assert "Assault" in screen.answer("rabiosa, maneuver", "ass\n")
    screen.answer("Roll d10 (rabiosa", "11\n")
    assert "A d10 cannot show 11." in screen.answer("Roll d10 (rabiosa", "1\n")
    screen.answer("Roll d10 (mel", "undo\n")
    screen.answer("Roll d10 (rabiosa", "10\n")
    screen.answer("Roll d10 (mel", "1\n")
    assert "rabiosa wins" in screen.answer("Roll d10 (mel", "1\n")
    screen.answer("Roll d10 (rabiosa", "10\n")
    assert "Result: downed: mel" in screen.answer("The fight is over", "save turn.yaml\n")
    screen.answer("The fight is over", "\n")
    assert screen.process.wait(60) == 0
    assert "dice: 10 1 1 10\n" in (tmp_path / "turn.yaml").read_text()
    assert rulewright.test(tmp_path / "turn.yaml").passed == 1


def test_secrets_are_typed_unseen_and_ctrl_c_saves(terminal, tmp_path):
    screen = terminal("heroic-combat/duel --side swordsman --side bandit --real-dice")
    screen.answer("swordsman, tactic", "defensi\n")
    between = screen.answer("bandit, tactic", "neut\n")
    assert "(secret)" in between and "defensi" not in between
    assert "Neutral -> Defensive" in screen.answer("Roll d6", "")
    screen.interrupt()
    assert "Traceback" not in screen.until("rulewright test duel-1.yaml")
    assert screen.process.wait(60) == 1
    assert "swordsman.tactic: [Defensive]" in (tmp_path / "duel-1.yaml").read_text()
    assert rulewright.test(tmp_path / "duel-1.yaml").passed == 1
