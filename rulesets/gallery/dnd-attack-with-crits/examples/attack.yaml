name: A critical hit, and then a miss by one
set: {knight.attacks: 2}
dice: 20 3 5 1 6  7
expect:
  - {natural: 20, ogre.damage_taken: 19}
  - {natural: 7}
finally: {damage: 19}
