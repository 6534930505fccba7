description: A guard in armour against a raider with an axe.
fighters:
  guard: {like: Guard}
  raider: {like: Raider}
results: [winner, rounds]
