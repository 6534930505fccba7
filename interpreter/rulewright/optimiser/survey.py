"""A quick look at unspecialised code: how large it is, and which arrays it can write."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.program import code
from rulewright.program.code import Block, Sizes, Variable, blocks_in, resolved


class Outline(NamedTuple):
    weight: int  # statements run, with every loop unrolled and every call inlined
    written: set[Variable]
    rolls: bool


class Survey:
    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        self._known: dict[int, Outline] = {}

    def of(self, block: Block) -> Outline:
        if id(block) not in self._known:
            weight, written, rolls = 0, set(), False
            for statement in block:
                if type(statement) is code.Set:
                    weight += 1
                    written.add(statement.target.array)
                    continue
                inner = [self.of(each) for each in blocks_in(statement) if each]
                weights = [each.weight for each in inner]
                if isinstance(statement, code.Each):
                    weight += sum(weights) * resolved(statement.size, self.sizes)
                else:
                    # Which case of a switch runs is often known in advance.
                    weight += max(weights, default=0) if isinstance(statement, code.Switch) else sum(weights)
                written.update(_own_targets(statement), *(each.written for each in inner))
                rolls = rolls or isinstance(statement, code.Roll) or any(each.rolls for each in inner)
            self._known[id(block)] = Outline(weight, written, rolls)
        return self._known[id(block)]


def _own_targets(statement: code.Statement) -> tuple[Variable, ...]:
    match statement:
        case code.Roll(target=target) | code.Clear(array=target) | code.Ask(answer=target):
            return (target,)
        case code.Loop(counter=target) | code.Each(index=target):
            return (target,)
    return statement.targets if isinstance(statement, code.Average) else ()
