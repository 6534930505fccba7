description: A d6 trait against the usual target of 4.
play: attempt(hero)
fighters:
  hero: {trait: d6!}
