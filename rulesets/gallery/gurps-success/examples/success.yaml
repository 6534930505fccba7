name: A 17 fails even at skill 18
set: {hero.skill: 18}
dice: 6 5 6
expect:
  - {total: 17}
finally: {succeeds: no}
