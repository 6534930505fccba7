description: Ten armies attack ten, to the last one.
play: battle(attacker, defender)
fighters:
  attacker: {armies: 10}
  defender: {armies: 10}
