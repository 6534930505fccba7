description: Six dice against six.
play: attack(attacker, defender)
fighters:
  attacker: {pool: 6}
  defender: {pool: 6}
