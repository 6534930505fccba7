# The ranges come from symmetry, and from the independent model in tests/oracles.
examples:
  - name: Rabiosa's Assault is likelier to Down her than Mel
    scenario: rabiosa-turn
    balance:
      downed: {rabiosa: 258912/390625, mel: 56637/390625}

  - name: Mel wins the duel about eight times in nine, and quickly
    scenario: duel
    balance:
      winner: {mel: 87% to 91%}
      rounds: {mean: 1 to 1.1}

  - name: The mirror match is even, and always decided
    scenario: mirror
    fights: 10000
    balance:
      winner: {red: 48% to 52%, draw: 0%}

  - name: A brawl at random keeps to the rules
    scenario: brawl
    policies: {gangers: random, mutards: random}
    fights: 500
    invariants:
      No one overspends its Actions: all(fighter.actions_left >= 0 for each fighter in fighters)
      A Turn leaves nothing over:
        after: turn
        holds: fighter.actions_left is 0 and fighter.assault_moves is 0
