description: A move at +1.
play: attempt(hero)
fighters:
  hero: {bonus: 1}
