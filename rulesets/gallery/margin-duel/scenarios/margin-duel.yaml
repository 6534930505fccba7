description: A well-guarded fighter against a harder hitter, to the finish.
play: duel(a, b)
fighters:
  a: {hp: 12, attack: 14, defence: 16, armour: 4, wounding: 1.5}
  b: {hp: 13, attack: 14, defence: 14, armour: 3, wounding: 2}
