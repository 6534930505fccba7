description: Bandit against bandit, from 15 yards. An even match in which to try policies and homebrew.
fighters:
  red: {like: Bandit}
  blue: {like: Bandit}
fight: {distance: 15}
results: [winner, rounds]
