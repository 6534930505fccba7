name: A Heavy Blow with an axe fells the guard
scenario: duel
# The guard's attack, the raider's defence; then the raider's attack, the guard's defence, and damage.
dice: 1 2  3 3    5 6  2 2  4
expect:
  - {clash.guard: 6, clash.raider: 9, clash.winner: raider}
  - {performs: Heavy Blow}
  - {clash.won_by: 7, tier: Hit, guard.hp: 0}
finally: {winner: raider, rounds: 1}
