"""Rulesets that press on a limit. Each function takes a size and gives the files."""

MANIFEST = "format: 1\nname: Extreme\nplay: main()\n"
DECLARATIONS = "kind fight:\n    n: number = 0\nresult n = fight.n\n"


def game(rules="", main="fight.n = d2", fighters=1, **others):
    return {
        "ruleset.yaml": MANIFEST,
        "game.rules": f"{DECLARATIONS}action main:\n    {main}\n{rules}",
        "scenarios/one.yaml": f"fighters: {{ann: {{copies: {fighters}}}}}\n",
        **{f"{name}.yaml": text for name, text in others.items()},
    }


def file_bytes(size):
    return game() | {"long.rules": "#" * size}


def brackets(size):
    return game(main=f"fight.n = {'(' * size}d2{')' * size}")


def long_sum(size):
    return game(main="fight.n = d2" + " + fight.n" * size)


def yaml_nesting(size):
    return game() | {
        "examples/one.yaml": f"finally: {{n: {{printed: {'[' * size}{']' * size}, rules: 1, reason: x}}}}"
    }


def aliases(size):
    lists = ", ".join(f"&a{n + 1} [{f'*a{n}, ' * 10}]" for n in range(size))
    return game() | {
        "examples/one.yaml": f"finally: {{n: {{printed: [&a0 x, {lists}], rules: 1, reason: x}}}}"
    }


def call_chain(size):
    """The innermost is declared first, so that each is checked before anything calls it."""
    values = "".join(f"value v{n + 1} = v{n} + 1\n" for n in range(size))
    return game(f"value v0 = d2\n{values}", f"fight.n = v{size}")


def calls_and_nesting(size, order=1):
    ifs = "".join(f"{'    ' * (n + 1)}if fight.n < {n + 100}:\n" for n in range(size))
    actions = [f"action a{n + 1}:\n{ifs}{'    ' * (size + 1)}fight.n += 1; a{n}()\n" for n in range(size)]
    return game("action a0: fight.n += d2\n" + "".join(actions[::order]), f"fight.n = d2; a{size}()")


def calls_and_nesting_outermost_first(size):
    return calls_and_nesting(size, -1)


def calls_and_questions(size):
    def asked(inner):
        for n in range(size):
            inner = f"count(x{n} in 1 to 1 where {inner} > 0)"
        return inner

    values = "".join(f"value v{n + 1} = {asked(f'v{n}')}\n" for n in reversed(range(size)))
    return game(f"{values}value v0 = fight.n\n", f"fight.n = d2; fight.n = v{size}")


def early_exits(size):
    return game(main="fight.n = d2" + "".join(f"\n    if fight.n is {n + 2}: stop" for n in range(size)))


def many_arguments(size):
    return game(main=f"fight.n = d2; fight.n = max({', '.join(f'fight.n + {n}' for n in range(size))})")


def many_requirements(size):
    tests = "".join(f"    requires fight.n < {n + 5}\n" for n in range(size))
    main = "fight.n = d2\n    for each fighter: fight.n += count(legal(fighter, fighter))"
    return game(f'maneuver "Wait":\n{tests}', main)


def doubling_calls(size):
    values = "".join(f"value v{n + 1} = v{n} + v{n}\n" for n in range(size))
    return game(f"value v0 = fight.n\n{values}", f"fight.n = d2; fight.n = v{size}")


def doubling_tiers(size):
    tiers = "".join(f"\n        {n + 1}: as above; as above" for n in range(size))
    return game(main=f"tiers by d2 + fight.n:\n        0: fight.n += 1{' + 0' * 20}{tiers}")


def chained_rules(size):
    rules = "".join(f'rule "R{n}" after hit when fight.n < 3: hit()\n' for n in range(size))
    return game(f"action hit: fight.n += d2\n{rules}", "hit()")


def many_short_chains(size):
    actions = "".join(f"action hit{n}: fight.n += d2\n" for n in range(size))
    rules = "".join(
        f'rule "R{n}" after hit{n // 5} when fight.n < 3: hit{n // 5}()\n' for n in range(size * 5)
    )
    return game(actions + rules, "hit0()")


def dice(size):
    return game(main=f"fight.n = {size}d2")


def dice_in_play(size):
    return game(main=f"fight.n = {size}; fight.n = (fight.n)d2")


def sides(size):
    return game(main=f"fight.n = d{size}")


def pool_faces(size):
    return game(main=f"fight.n = pool(1d{size}).highest")


def group(size):
    return game(main=f"fight.n = {{{', '.join(['d2'] * size)}}}kh1")


def overflow(size):
    return game(main=f"fight.n = d2 + 1\n    repeat {size} times: fight.n = fight.n * 2")


def endless_dice(size):
    return game(main=f"fight.n = 1d{size}!")


def division(size):
    return game(main=f"fight.n = d2; fight.n = 6 // (fight.n * {size})")


def large_number(size):
    return game(main=f"fight.n = {size} - d2")


def passes(size):
    return game(main=f"repeat until fight.n is {size}: fight.n += 1")


def loops_in_loops(size):
    return game(main=f"repeat {size} times:\n        repeat {size} times: fight.n += 1")


def runs_in_runs(size):
    inner = f"count(c in 1 to {size} where c > a + b + fight.n)"
    middle = f"sum({inner} for each b in 1 to {size})"
    return game(main=f"fight.n = d2; fight.n = sum({middle} for each a in 1 to {size})")


def fighters(size):
    return game(main="fight.n = count(fighters)", fighters=size)


def records(size):
    return game(f"record trap, up to {size}:\n    harm: number = 1\n")


def records_and_fighters(size):
    rules = "record trap, up to 100 per fighter:\n    harm: number = 1\n    age: number = 0\n"
    return game(rules, "for each fighter: new trap(fighter, d2)\n    fight.n = count(traps)", size)


def lists_of_records(size):
    rules = "record trap, up to 100 per fighter:\n    near: list of trap\n"
    return game(rules, fighters=size)


def table_cells(size):
    rows = "".join(f"  w{n}:\n" for n in range(size))
    return game("kind weapon:\n    edge: number per weapon = 0\n", gear=f"weapons:\n{rows}")


def misspellings(size):
    return game("".join(f"value good{n} = goood{n}\n" for n in range(size)))
