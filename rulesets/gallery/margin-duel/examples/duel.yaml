name: Three hits of six end it in one round
dice: 5 2  2 2 3 4 5 5 5 6 5 4  4 4 4 3 3 4
expect:
  - {initiative.winner: a}
  - {clash.a: 9, clash.b: 0, hits: 3, penetrating: 4, injury: 18}
  - {clash.b: 2, clash.a: 6, clash.winner: a}
finally: {winner: a, a.hp: 12, b.hp: -5}
