description: Five Gangers a side, from 30 cm apart. An even fight, for comparing policies.
sides:
  red:
    fighters:
      red: {like: Ganger, copies: 5}
  blue:
    homeward: 1
    fighters:
      blue: {like: Ganger, copies: 5, position: 30}
results: [winner, rounds]
