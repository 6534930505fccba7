# The ranges come from symmetry, and from the independent model in tests/oracles.
examples:
  - name: The swordsman has the better of the duel
    scenario: duel
    fights: 20000
    balance:
      winner: {swordsman: 55% to 60%, draw: 5% to 7%}
      rounds: {mean: 3.9 to 4.2}

  - name: The troglodytes beat the ogres about two times in three
    scenario: ogres
    fights: 10000
    balance:
      winner: {troglodytes: 66% to 71%}
      rounds: {mean: 5.5 to 6}

  - name: A group fight keeps to the rules
    scenario: ogres
    invariants:
      No side gains HP: all(fighter.hp <= fighter.full_hp for each fighter in fighters)
      The sides never pass each other: fight.distance >= 0
      No injury waits past its round:
        after: round
        holds: all(fighter.injury_due is 0 for each fighter in fighters)
