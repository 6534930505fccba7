# The ranges come from symmetry, and from the independent model in tests/oracles.
scenario: duel
examples:
  - name: The mirror match is even, and short
    fights: 4000
    balance:
      winner: {red: 44% to 50%, blue: 44% to 50%}
      rounds: {mean: 2.6 to 3.1}

  - name: A duel at random keeps to the rules
    policies: {red: random, blue: random}
    options: {round_limit: 4}
    fights: 500
    invariants:
      The meter stays on its scale:
        after: round
        holds: abs(fight.favor) <= 10
      No track exceeds its boxes:
        after: hurt
        holds: all(empty_boxes(victim, location) >= 0 for each location in locations)
