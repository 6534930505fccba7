"""A fight played by hand. It is kept as the answers so far, and replayed from the start after each."""

from rulewright.api.hand_play.questions import Choice, Roll
from rulewright.api.hand_play.sitting import Sitting

__all__ = ["Choice", "Roll", "Sitting"]
