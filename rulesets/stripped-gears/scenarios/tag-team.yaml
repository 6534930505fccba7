description: Two a side, a medium robot with a blade and a heavy one with a club.
sides:
  red:
    fighters:
      red_1: {like: Contender, position: 0}
      red_2: {like: Bruiser, position: 0}
  blue:
    fighters:
      blue_1: {like: Contender, position: 5}
      blue_2: {like: Bruiser, position: 5}
results: [winner, rounds, favor]
