description: One new character.
play: roll_up(hero)
fighters:
  hero: {}
results:
  strength: hero.score[strength]
  best: hero.best_score
