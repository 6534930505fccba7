description: One try at skill 12.
play: attempt(hero)
fighters:
  hero: {skill: 12}
