description: Ten shots at one model with six wounds.
play: shoot(squad, monster)
fighters:
  squad: {shots: 10}
  monster: {wounds: 6}
results:
  damage: monster.damage_taken
  wounds_lost: min(monster.damage_taken, monster.wounds)
  destroyed: monster.damage_taken >= monster.wounds
