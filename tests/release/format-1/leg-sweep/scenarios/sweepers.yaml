description: A hook and a Leg Sweep against a plain blade.
sides:
  red:
    policy: sweeper
    fighters:
      hook: {like: Contender, weapon: Hook}
  blue:
    fighters:
      blade: {like: Contender, position: 5}
options: {round_limit: 6}
results: [winner, rounds]
