"""Adds counters to a program at chosen notes, so that batches of fights can tell what happened in them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable

from rulewright.program import code
from rulewright.program.code import Block, Expr, Statement, Variable, op

# Given a note and those around it in the same procedure, says what to add to which counters.
Watch = Callable[[code.Note, tuple[code.Note, ...]], Iterable[tuple[Variable, Expr]]]


def watched(play: Block, watch: Watch) -> Block:
    procedures: dict[code.Procedure, code.Procedure] = {}

    def block(statements: Block, around: tuple[code.Note, ...]) -> Block:
        return [each for statement in statements for each in rewritten(statement, around)]

    def rewritten(statement: Statement, around: tuple[code.Note, ...]) -> Block:
        if isinstance(statement, code.Call):
            original = statement.procedure
            if original not in procedures:
                procedures[original] = copy.copy(original)
                procedures[original].body = block(original.body, ())
            return [code.Call(procedures[original], statement.silent)]
        if isinstance(statement, code.If):
            return [
                code.If(statement.test, block(statement.then, around), block(statement.otherwise, around))
            ]
        if isinstance(statement, code.Switch):
            return [
                code.Switch(
                    statement.value, {key: block(each, around) for key, each in statement.cases.items()}
                )
            ]
        if not isinstance(statement, code.Note | code.Each | code.Loop):
            return [statement]
        changed = copy.copy(statement)
        if isinstance(changed, code.Loop):
            changed.test = block(changed.test, around)
        if not isinstance(statement, code.Note):
            changed.body = block(statement.body, around)
            return [changed]
        changed.body = block(statement.body, (*around, statement))
        return [
            changed,
            *(code.Set(count, op("+", count, by), False) for count, by in watch(statement, around)),
        ]

    return block(play, ())
