tactics:
  All-Out Offensive: {melee: +4, ranged: +4, defence: -4, moves: 5}
  Offensive: {melee: +2, ranged: +2, defence: -2, moves: 5}
  Neutral: {moves: 5}
  Defensive: {melee: -2, ranged: -2, defence: +2, moves: 4}
  All-Out Defensive: {melee: -4, ranged: -4, defence: +4, moves: 3}
  Aimed Shooting: {melee: -2, ranged: +3, defence: -2, moves: 1, needs_a_shot: yes}

range_bands:
  Close: {range: up to 5, penalty: 0}
  Short: {range: 6-20, penalty: -3}
  Medium: {range: 21-100, penalty: -7}
  Long: {range: 101-500, penalty: -11}
  Extreme: {range: 501+, penalty: -15}

ratios:
  Any edge: {odds: 1:1, bonus: +2}
  Three to two: {odds: 3:2, bonus: +4}
  Two to one: {odds: 2:1, bonus: +6}
  Three to one: {odds: 3:1, bonus: +8}
  Five to one: {odds: 5:1, bonus: +10}

# By the number of attacks. The author's figures are those for 1, 3 and 10.
multipliers:
  One or two: {range: up to 2, factor: 1}
  Three: {range: 3, factor: 1.5}
  Four or five: {range: 4-5, factor: 2}
  Six: {range: 6, factor: 2.5}
  Seven: {range: 7, factor: 3}
  Eight: {range: 8, factor: 3.5}
  Nine or ten: {range: 9-10, factor: 4}
  More: {range: 11+, factor: 0.4, per_attack: yes}

damage_types:
  Crushing: {wounding: 1}
  Cutting: {wounding: 1.5}
  Impaling: {wounding: 2}
