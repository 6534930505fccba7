name: The lowest die of each four is dropped
dice: 3 1 4 5  2 2 2 2  6 6 1 5  4 4 3 3  1 2 3 4  5 5 5 6
expect:
  - {hero.score.strength: 12, hero.score.dexterity: 6, hero.score.constitution: 17}
finally: {strength: 12, best: 17}
