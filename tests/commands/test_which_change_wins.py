"""Several places can set one figure."""

from typed_in import answer, write


def wins(line):
    """In sixths."""
    outcomes = answer(f"odds {line}")["results"]["winner"]["outcomes"]
    return round(6 * sum(each["p"] for each in outcomes if each["value"] != "b"))


def test_the_command_line_wins_over_a_scenario():
    write("wager", {"scenarios/bet.yaml": "fighters: {a: {}, b: {}}\nset: {option.table: kind}"})
    assert (wins("wager"), wins("wager --option table=fair")) == (3, 2)


def test_a_path_that_names_a_table_leaves_a_fighter_of_that_name_alone():
    bonus = "kind fighter:\n    bonus: number = 0\n"
    write("wager", {"bonus.rules": bonus, "scenarios/bet.yaml": "fighters: {twig: {}, b: {}}"})
    assert wins("wager --set charms.twig.bonus=2") == 4


def test_a_fighter_restates_only_some_parts_of_a_profiles_field():
    texts = {
        "worn.rules": "kind fighter:\n    worn: number per charm = 0\n",
        "profiles.yaml": "profiles: {Thug: {worn: {Twig: 1}}}",
        "scenarios/bet.yaml": "fighters: {a: {like: Thug, worn: {Horseshoe: 2}}, b: {}}\n"
        "results: {worn: 'sum(a.worn[charm] for each charm in charms)'}",
    }
    write("wager", texts)
    assert answer("run wager")["results"] == {"worn": 3}


def test_a_replacement_finds_the_modifier_of_its_own_kind():
    rules = (
        "kind side:\n    skill: number = 0\n"
        'modifier "Flag" to skill of fighter: +1\nmodifier "Flag" to skill of side: +2\n'
    )
    write("wager", {"flag.rules": rules})
    write(".", {"mine.rules": 'extends wager\nreplace modifier "Flag" to skill of side: +5\n'})
    assert wins("wager --with mine.rules") == 3
