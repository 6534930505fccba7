# The author's duel. Rolls of several dice are published as totals. A damage die is the published
# damage less the weapon's adds.
scenario: duel
examples:
  - name: The published duel
    dice:
      - 6 5  =16 =11  =12 =9  =7 =13 6  =9  =10  2
      - 3 1  =10 =14 4  =10 =17  =16  5
      - 5 2  =11 =10  =15 =10  1
      - 5 4  =7 =13 6  =8 =13 3  =11 =12
    choices:
      swordsman.tactic: [Defensive, All-Out Defensive, All-Out Defensive, Neutral]
      bandit.tactic: [Neutral, Defensive, Neutral, Defensive]
    expect:
      # Round 1
      - {initiative.swordsman: 6, initiative.bandit: 5, initiative.winner: swordsman}
      - {bandit.shots: 3, bandit.moves_left: 3}
      - {multiplier: 1.5}
      - {clash.bandit.target: 10, clash.bandit.roll: 16, clash.bandit.attack.skill: 13, clash.bandit.attack.range: -3,
         clash.swordsman.target: 18, clash.swordsman.roll: 11, clash.swordsman.defence.tactic: 2,
         clash.winner: swordsman, clash.won_by: 13}
      - {swordsman.yards: 12, bandit.yards: 2}
      - {fight.distance: 1}
      - {clash.swordsman.target: 14, clash.swordsman.roll: 12, clash.swordsman.attack.tactic: -2,
         clash.swordsman.attack.initiative: 2, clash.bandit.target: 14, clash.bandit.roll: 9, clash.winner: bandit, clash.won_by: 3}
      - {clash.bandit.target: 14, clash.bandit.roll: 7, clash.swordsman.target: 18, clash.swordsman.roll: 13,
         clash.winner: bandit, clash.won_by: 2}
      - {hits: 1, damage: 8, protection: 4, wounding: 2, injury: 8}
      - {ht_roll: 9}
      - {injury: 4, swordsman.hp: 8}
      - {morale: 10, tier: Holds}
      - {fatigue: 2, swordsman.fp: 8, bandit.fp: 10}
      # Round 2
      - {initiative.swordsman: 3, initiative.bandit: 1}
      - clash.swordsman.target: 12
        clash.swordsman.roll: 10
        clash.swordsman.attack.tactic: -4
        clash.bandit.defence:
          {printed: 14, rules: 16, reason: The +2 for Defensive was left out. With it the attack ties and misses.,
           carry_on: yes}
        clash.bandit.roll: 14
        clash.won_by: 2
      - {hits: 1, damage: 6, protection: 3, wounding: 1.5, injury: 4}
      - {clash.bandit.target: 12, clash.bandit.roll: 10, clash.swordsman.target: 20, clash.swordsman.roll: 17,
         clash.swordsman.defence.tactic: 4, clash.winner: swordsman, clash.won_by: 1}
      - {ht_roll: 16, bandit.hp: 9}
      - {fatigue: 5}
      # Round 3
      - {initiative.swordsman: 5, initiative.bandit: 2}
      - {clash.swordsman.target: 12, clash.swordsman.roll: 11, clash.bandit.target: 14, clash.bandit.roll: 10,
         clash.winner: bandit, clash.won_by: 3}
      - {clash.bandit.target: 14, clash.bandit.roll: 15, clash.swordsman.target: 20, clash.swordsman.roll: 10,
         clash.winner: swordsman, clash.won_by: 11}
      - {fatigue: 1, swordsman.fp: 5, bandit.fp: 9}
      # Round 4
      - {initiative.swordsman: 5, initiative.bandit: 4}
      - {clash.swordsman.target: 16, clash.swordsman.roll: 7, clash.bandit.target: 16, clash.bandit.roll: 13,
         clash.winner: swordsman, clash.won_by: 6}
      - hits: 2
        damage: 8
        injury: {printed: 14, rules: 15, reason: Each hit was rounded down. Elsewhere only the total is., carry_on: yes}
      - {clash.bandit.target: 12, clash.bandit.roll: 8, clash.swordsman.target: 16, clash.swordsman.roll: 13,
         clash.winner: bandit, clash.won_by: 1}
      - {hits: 1, damage: 5, injury: 2}
      - {ht_roll: 11}
      - {injury: 1, swordsman.hp: 7}
      - {ht_roll: 12, lose_hp.amount: 14, bandit.dead: yes}
    finally: {winner: swordsman, rounds: 4, swordsman.hp: 7, swordsman.fp: 5, bandit.fp: 9}

  - name: The duel, corrected
    # Round 2's attack now misses, so its damage and HT rolls are not made.
    dice:
      - 6 5  =16 =11  =12 =9  =7 =13 6  =9  =10  2
      - 3 1  =10 =14  =10 =17  5
      - 5 2  =11 =10  =15 =10  1
      - 5 4  =7 =13 6  =8 =13 3  =11 =12
    choices:
      swordsman.tactic: [Defensive, All-Out Defensive, All-Out Defensive, Neutral]
      bandit.tactic: [Neutral, Defensive, Neutral, Defensive]
    expect:
      - {fatigue: 2}
      - {clash.bandit.target: 16, clash.won_by: 0, clash.winner: bandit}
      - {hits: 2, injury: 15}
    finally: {winner: swordsman, rounds: 4, swordsman.hp: 7, swordsman.fp: 5, bandit.hp: -2, bandit.fp: 9}

  - name: The duel, if ties hit and each hit is rounded
    # These two options give the published injuries with no errata.
    options: {tie: hit, injury_rounding: per_hit}
    dice:
      - 6 5  =16 =11  =12 =9  =7 =13 6  =9  =10  2
      - 3 1  =10 =14 4  =10 =17  =16  5
      - 5 2  =11 =10  =15 =10  1
      - 5 4  =7 =13 6  =8 =13 3  =11 =12
    choices:
      swordsman.tactic: [Defensive, All-Out Defensive, All-Out Defensive, Neutral]
      bandit.tactic: [Neutral, Defensive, Neutral, Defensive]
    expect:
      - {fatigue: 2}
      - {clash.won_by: 0, hits: 1, bandit.hp: 9}
      - {hits: 2, swordsman.hp: 7, bandit.hp: -5}
    finally: {winner: swordsman, rounds: 4, swordsman.hp: 7, bandit.hp: -5}
