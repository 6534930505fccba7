"""Removes work that no result depends on, and frees each temporary after its last use."""

from __future__ import annotations

from rulewright.program import code
from rulewright.program.code import Block, Load, Statement, Variable
from rulewright.program.effects import Effects

# Freeing has its own small cost, so cells are freed a few at a time.
_FREED_TOGETHER = 6


class Pruner:
    """Works backwards over specialised code, with `live` holding the cells whose value can still matter."""

    def __init__(self, effects: Effects, state: set[Variable]) -> None:
        self.effects = effects
        self.state = state
        self._procedures: dict[code.Procedure, code.Procedure] = {}
        self._carried: dict[Statement, set[Variable]] = {}

    def pruned(self, block: Block, live: set[Variable]) -> Block:
        """Leaves in `live` what the block needs on entry."""
        own = self._started_in(block) - live
        kept: Block = []
        freed: list[Variable] = []
        freeing_at = 0
        for statement in reversed(block):
            if type(statement) is code.Set and type(statement.target) is Variable:
                if statement.target not in live:
                    continue
                value = statement.value
                if type(value) is Variable:
                    reads = {value}
                elif type(value) is code.Op:
                    reads = {each for each in value.operands if type(each) is Variable}
                else:
                    reads = self.effects.reads(value)
                dying = (reads - live) & own
                live.discard(statement.target)
                live |= reads
            else:
                waiting = own - live
                replacement = self._statement(statement, live)
                if replacement is None:
                    continue
                statement, dying = replacement, waiting & live
            # A temporary is set once, so it can be freed late. Any other cell may be set again.
            if dying:
                if not 0 < len(freed) < _FREED_TOGETHER or any(cell.name for cell in dying):
                    freed, freeing_at = [], len(kept)
                    kept.append(code.Drop(()))
                freed += dying
                kept[freeing_at] = code.Drop(tuple(freed))
            kept.append(statement)
        return kept[::-1]

    def _started_in(self, block: Block) -> set[Variable]:
        started = set()
        for statement in block:
            if type(statement) is code.Set:
                if statement.fresh and type(statement.target) is Variable:
                    started.add(statement.target)
            elif type(statement) is code.Roll:
                started.update(self.effects.cells(statement.target))
            elif type(statement) is code.Average:
                started.update(statement.targets)
        return started

    def _statement(self, statement: Statement, live: set[Variable]) -> Statement | None:
        match statement:
            case code.If():
                then, otherwise = self._branches([statement.then, statement.otherwise], live, statement.test)
                return code.If(statement.test, then, otherwise) if then or otherwise else None
            case code.Switch():
                blocks = self._branches([*statement.cases.values(), []], live, statement.value)
                cases = {key: block for key, block in zip(statement.cases, blocks, strict=False) if block}
                return code.Switch(statement.value, cases) if cases else None
            case code.Each() | code.Loop():
                return self._loop(statement, live)
            case code.Call():
                effect = self.effects.of(call := code.Call(self._procedure(statement.procedure)))
                if not (effect.rolls or effect.checks) and live.isdisjoint(effect.writes):
                    return None
                live -= effect.kills
                live |= effect.reads
                return call
            case code.Average():
                if live.isdisjoint(statement.targets):
                    return None
                body = self.pruned(statement.body, self.effects.reads(statement.top, statement.bottom))
                statement = code.Average(
                    statement.targets, body, statement.top, statement.bottom, statement.place
                )
            case code.Set(target=Load() as target) if live.isdisjoint(self.effects.cells(*target)):
                return None
        # Even a roll that nothing reads stays: dice must be drawn in the order that a trace shows.
        effect = self.effects.of(statement)
        live -= effect.kills
        live |= effect.reads
        return statement

    def _branches(self, blocks: list[Block], live: set[Variable], selector: code.Expr) -> list[Block]:
        after, pruned = live.copy(), []
        live.clear()
        for block in blocks:
            needs = after.copy() if block else after
            pruned.append(self.pruned(block, needs))
            live |= needs
        if any(pruned):
            live |= self.effects.reads(selector)
        return pruned

    def _loop(self, loop: code.Each | code.Loop, live: set[Variable]) -> Statement | None:
        counter = loop.index if isinstance(loop, code.Each) else loop.counter
        carried = self._carried.setdefault(loop, set())
        while True:
            needs = live | carried
            body = self.pruned(loop.body, needs)
            if isinstance(loop, code.Loop):
                needs |= live | self.effects.reads(loop.going)
                test = self.pruned(loop.test, needs)
            needs.discard(counter)
            if needs <= live | carried:
                break
            carried |= needs - live
        if isinstance(loop, code.Each):
            if not body:
                return None
            live |= needs
            return code.Each(loop.index, loop.size, body, loop.place)
        live.discard(counter)
        live |= needs | self.effects.reads(loop.limit)
        return code.Loop(test, loop.going, body, counter, loop.limit, loop.place)

    def _procedure(self, procedure: code.Procedure) -> code.Procedure:
        if procedure not in self._procedures:
            pruned = self._procedures[procedure] = code.Procedure(procedure.name)
            pruned.results = procedure.results
            live = self.state | {cell for result in procedure.results for cell in self.effects.cells(result)}
            pruned.body = self.pruned(procedure.body, live)
        return self._procedures[procedure]
