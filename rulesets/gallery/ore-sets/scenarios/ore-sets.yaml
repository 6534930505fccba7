description: Six dice, of which any two alike succeed.
play: attempt(hero)
fighters:
  hero: {pool: 6}
results:
  succeeds: hero.matches > 0
  matches: hero.matches
  widest: hero.widest
