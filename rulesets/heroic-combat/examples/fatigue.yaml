scenario: duel
play: fatigue_phase()
examples:
  - name: A 3 tires nobody
    dice: 3
    finally: {swordsman.fp: 11, bandit.fp: 11}

  - name: Under a third of FP, Move is halved and rounded up
    set: {swordsman.fp: 6, bandit.fp: 5}
    dice: 2
    finally: {swordsman.fp: 3, swordsman.move: 2, bandit.fp: 4, bandit.move: 6}

  - name: Only FP lost below 0 costs HP
    set: {swordsman.fp: 2, bandit.fp: 1}
    dice: 1
    finally: {swordsman.fp: -1, swordsman.hp: 11, bandit.fp: 0, bandit.hp: 13}

  - name: Every figure of a group pays
    scenario: ogres
    set: {ogres.fp: 0, ogres.hp: 100, ogres.full_hp: 128}
    dice: 1
    finally: {ogres.hp: 93, troglodytes.hp: 120}

  - name: At minus its full FP a side collapses
    set: {swordsman.fp: -8}
    dice: 1
    finally: {winner: bandit, swordsman is unconscious: yes, swordsman.hp: 9}
