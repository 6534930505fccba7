description: A greatsword at +7 against armour class 15.
play: turn(knight, ogre)
fighters:
  knight: {to_hit: 7, damage_dice: 2d6, damage_bonus: 4}
  ogre: {armour_class: 15}
results:
  damage: ogre.damage_taken
