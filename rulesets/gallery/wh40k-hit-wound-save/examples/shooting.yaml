name: Of four shots three hit, two wound and one is saved
set: {squad.shots: 4, squad.damage: d6}
dice: 4 3 6 5  4 1 6  5 4  3
expect:
  - {wounding: 2, saved: 1}
finally: {damage: 3, destroyed: no}
