scenario: duel
fight: {distance: 1}
play: strike(swordsman, bandit, broadsword_swing, 1); injuries_land()
examples:
  - name: A tied attack misses
    dice: =10 =10
    expect: [{clash.won_by: 0, clash.winner: bandit}]
    finally: {bandit.hp: 13}

  - name: A tied attack hits once, as an option
    options: {tie: hit}
    dice: =10 =10 3 =12
    finally: {bandit.hp: 10}

  - name: Tied initiative is rolled again
    play: initiative_phase()
    dice: 4 4 2 5
    finally: {bandit is leading: yes, swordsman is leading: no}

  - name: A failed roll still hits if the defender fails by more
    dice: =17 =18 3 =12
    finally: {bandit.hp: 10}

  - name: Halving leaves at least 1 injury
    dice: =9 =10 2 =11
    expect: [{injury: 1}]
    finally: {bandit.hp: 12}

  - name: Mail is thinner against a mace
    play: strike(swordsman, bandit, ogre_mace, 1); injuries_land()
    dice: =5 =10 =4 =12
    finally: {bandit.hp: 8}

  - name: A stone edge meets DR 1 on bare skin
    set: {bandit.dr: 0}
    play: strike(swordsman, bandit, stone_axe, 1); injuries_land()
    dice: =7 =10 =6 =12
    expect: [{protection: 1}]
    finally: {bandit.hp: 7}

  - name: Beyond 1/2D range, damage is halved
    scenario: ogres
    fight: {distance: 25}
    play: strike(ogres, troglodytes, ogre_javelin, 8); injuries_land()
    # Skill 10 - 7 for range. One base hit at x3.5 is three, each of 9 halved to 4, less DR 1, doubled.
    dice: =3 =13 =10 =12
    expect: [{clash.ogres.target: 3, hits: 3, injury: 18}]
    finally: {troglodytes.hp: 102}

  - name: A doomed side still strikes, and both dying is a draw
    set: {swordsman.hp: 1, bandit.hp: 1}
    play: melee_phase()
    dice: =9 =10 6  =7 =10 6  =12 =12
    finally: {winner: draw, swordsman is dead: yes, bandit is dead: yes}

  - name: Aimed Shooting is Neutral for a side that cannot shoot
    fight: {distance: 15}
    play: orders_phase()
    choices: {tactic: [Aimed Shooting, Aimed Shooting]}
    finally: {swordsman.tactic: Neutral, bandit.tactic: Aimed Shooting}
