# The author's group fight. Rolls of several dice are published as totals, here less the weapon's adds.
# One javelin die, which the author rolled and threw away, is left out. The log also puts Fatigue before
# Morale in this fight, which changes no figure.
scenario: ogres
choices:
  troglodytes.tactic: [All-Out Defensive, All-Out Defensive, Aimed Shooting, Defensive]
  ogres.tactic: [Offensive, All-Out Defensive, Defensive, All-Out Offensive]
  troglodytes.shots: [0, 1]
  ogres.shots: [0, 1]
  troglodytes.yards: [15, 0, 6]
  troglodytes.roll_each: [yes, yes, no]
examples:
  - name: The published group fight
    dice:
      - 6 5  4
      - 2 6  6
      - 6 5  =13 =17  1 6 1 2 3 2 4 3 6 1  =4 =8  =13
      - =7 =9  =4 =6 =2 =7 =8 =6 =9 =6  =12 =12  =9  6
      - 6 5  =9 =10 =10  =10 =8  =17
    expect:
      # Round 1
      - {initiative.troglodytes: 6, initiative.ogres: 5}
      - {fight.distance: 55}
      - {ogres.yards: 30, fight.distance: 25}
      - {fatigue: 4}
      # Round 2
      - {initiative.troglodytes: 2, initiative.ogres: 6, initiative.winner: ogres}
      - {ogres.yards: 18, fight.distance: 7}
      - {fatigue: 6}
      # Round 3: javelins
      - {initiative.troglodytes: 6, initiative.ogres: 5}
      - {clash.troglodytes.target: 19, clash.troglodytes.roll: 13, clash.troglodytes.attack.skill: 14,
         clash.troglodytes.attack.range: -3, clash.troglodytes.attack.size: 1,
         clash.troglodytes.attack.initiative: 2, clash.troglodytes.attack.tactic: 3,
         clash.troglodytes.attack.ratio: 2, clash.ogres.target: 12, clash.ogres.roll: 17,
         clash.ogres.defence.base: 10, clash.ogres.defence.tactic: 2, clash.won_by: 11}
      - {base_hits: 3, hits: 12}
      - {hits: 10}
      - protection: {printed: 2, rules: 4, reason: "The ogres' DR was taken as 1, as the author notes.", carry_on: yes}
      - {damage: 1, through: 0}
      - damage: 6
        through: {printed: 3, rules: 4, reason: The first 6 was counted as 3 past a DR of 2., carry_on: yes}
      - {damage: 1, through: 0}
      - {damage: 2, through: 0}
      - {damage: 3, through: 1}
      - {damage: 2, through: 0}
      - {damage: 4, through: 2}
      - {damage: 3, through: 1}
      - damage: 6
        through: {printed: 3, rules: 4, reason: The second 6 was counted as 3 too., carry_on: yes}
      - {damage: 1, through: 0}
      - {penetration: 10, injury: 20}
      - {clash.ogres.target: 5, clash.ogres.roll: 4, clash.ogres.attack.range: -3, clash.ogres.attack.tactic: -2,
         clash.troglodytes.target: 10, clash.troglodytes.roll: 8, clash.troglodytes.defence.base: 12,
         clash.troglodytes.defence.tactic: -2, clash.winner: troglodytes, clash.won_by: 1}
      - {ht_roll: 13, ogres.hp: 108, says: 7 of 8 are left.}
      # Round 3: melee
      - {fight.distance: 1}
      - clash.troglodytes.target: 15
        clash.troglodytes.roll: 7
        clash.troglodytes.attack.size: 1
        clash.troglodytes.attack.ratio: 2
        clash.troglodytes.attack.tactic: -2
        clash.ogres.target:
          {printed: 11, rules: 12, reason: "Size was taken off a defence. The printed margin of 5 needs the 12."}
        clash.ogres.roll: 9
        clash.won_by: 5
      - {base_hits: 2, hits: 8}
      - protection: {printed: 2, rules: 4, reason: The ogres' DR was still taken as 1., carry_on: yes}
      - {damage: 3, through: 1}
      - {damage: 5, through: 3}
      - {damage: 1, through: 0}
      - {damage: 6, through: 4}
      - {damage: 7, through: 5}
      - {damage: 5, through: 3}
      - {damage: 8, through: 6}
      - {damage: 5, through: 3}
      - {penetration: 25, injury: 37}
      - clash.ogres.target: {printed: 8, rules: 7, reason: The -1 for size was left out. Round 4 has it.}
        clash.ogres.roll: 12
        clash.troglodytes.target: 10
        clash.troglodytes.roll: 12
        clash.winner: troglodytes
        clash.won_by: 3
      - {ht_roll: 9}
      - injury: {printed: 16, rules: 18, reason: Half of 37 is 18., carry_on: yes}
      - {ogres.hp: 92, says: 6 of 8 are left.}
      - {fatigue: 6}
      # Round 4
      - {initiative.troglodytes: 6, initiative.ogres: 5}
      - {clash.troglodytes.target: 17, clash.troglodytes.roll: 9, clash.troglodytes.attack.ratio: 4,
         clash.ogres.target: 6, clash.ogres.roll: 10, clash.ogres.defence.tactic: -4, clash.won_by: 12}
      - {base_hits: 4, hits: 16, damage: 9, protection: 4, wounding: 1.5, injury: 120}
      - {clash.ogres.target: 13, clash.ogres.roll: 10, clash.ogres.attack.size: -1, clash.ogres.attack.tactic: 4,
         clash.troglodytes.target: 14, clash.troglodytes.roll: 8, clash.winner: troglodytes, clash.won_by: 3}
      - {ht_roll: 17, ogres.dead: yes}
    finally:
      winner: troglodytes
      rounds: 4
      troglodytes.hp: 120
      troglodytes.fp: 11
      ogres.fp: 11
      ogres.full_hp: {printed: 120, rules: 128, reason: Round 3 gives the pool as 108/120. Eight ogres have 128.}

  - name: The group fight, corrected
    # With DR 2 throughout, two ogres live, and the published dice run out at their morale check.
    unfinished: yes
    dice:
      - 6 5  4
      - 2 6  6
      - 6 5  =13 =17  1 6 1 2 3 2 4 3 6 1  =4 =8  =13
      - =7 =9  =4 =6 =2 =7 =8 =6 =9 =6  =12 =12  =9  6
      - 6 5  =9 =10 =10  =10 =8  =17
    expect:
      - {injury: 8, ogres.hp: 120, says: 8 of 8 are left.}
      - {hits: 8, injury: 18, ogres.hp: 111, says: 7 of 8 are left.}
      - {clash.troglodytes.target: 15, clash.won_by: 10, hits: 12, injury: 90}
      - {ogres.hp: 21, says: 2 of 8 are left., check_morale.fighter: ogres}

  - name: The group fight, corrected but for the ogres' DR
    # DR 1 in round 3 and DR 2 in round 4, as the author played it.
    play: round(); round(); ogres.dr = 1; round(); ogres.dr = 2; round()
    dice:
      - 6 5  4
      - 2 6  6
      - 6 5  =13 =17  1 6 1 2 3 2 4 3 6 1  =4 =8  =13
      - =7 =9  =4 =6 =2 =7 =8 =6 =9 =6  =12 =12  =9  6
      - 6 5  =9 =10 =10  =10 =8  =17
    expect:
      - {injury: 24, ogres.hp: 104}
      - {injury: 37, ogres.hp: 86}
      - {hits: 16, injury: 120}
    finally: {winner: troglodytes, ogres.hp: -34}
