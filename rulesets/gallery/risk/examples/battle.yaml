name: Ties go to the defender, who still falls
set: {attacker.armies: 3, defender.armies: 2}
dice: 2 6 4  4 5  3 1  2
expect:
  - {won: 1, defender.armies: 1, attacker.armies: 2}
  - {won: 1, defender.armies: 0}
finally: {winner: attacker, attacker.armies: 2}
