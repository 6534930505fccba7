description: A mirror match between two medium robots with blades.
fighters:
  red: {like: Contender, position: 0}
  blue: {like: Contender, position: 5}
results: [winner, rounds, favor]
