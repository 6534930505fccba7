scenario: duel
play: morale_phase()
examples:
  - name: Losing under a third needs no check
    set: {swordsman.hp: 9, swordsman.full_hp: 12, bandit.hp: 9, bandit.full_hp: 13}
    finally: {winner: draw, swordsman.thirds_faced: 0, bandit.thirds_faced: 0}

  - name: A 9 flees and loses
    set: {bandit.hp: 8, bandit.full_hp: 13}
    dice: =9
    finally: {winner: swordsman, bandit is fleeing: yes}

  - name: Each mark is checked once
    set: {swordsman.hp: 8, swordsman.full_hp: 12}
    play: morale_phase(); swordsman.hp = 5; morale_phase(); swordsman.hp = 4; morale_phase()
    dice: =10 =9
    expect:
      - {tier: Holds}
      - {swordsman.hp: 5}
      - {swordsman.hp: 4}
      - {tier: Breaks}
    finally: {winner: bandit}

  - name: Passing both marks together takes one check
    set: {swordsman.hp: 2, swordsman.full_hp: 12}
    play: morale_phase(); morale_phase()
    dice: =10
    finally: {swordsman is fleeing: no, swordsman.thirds_faced: 2}

  - name: Both sides fleeing is a draw
    set: {swordsman.hp: 8, swordsman.full_hp: 12, bandit.hp: 8, bandit.full_hp: 13}
    dice: =3 =9
    finally: {winner: draw, swordsman is fleeing: yes, bandit is fleeing: yes}

  - name: A group counts figures, not HP
    # The troglodytes have lost 47 of 120 HP but only three of ten figures. The ogres have lost three of eight.
    scenario: ogres
    set: {troglodytes.hp: 73, troglodytes.full_hp: 120, ogres.hp: 80, ogres.full_hp: 128}
    dice: =9
    finally: {winner: troglodytes, troglodytes.thirds_faced: 0}

  - name: A lone figure with more HP is still one figure, and checks at a third of them
    set: {swordsman.hp: 24}
    play: lose_hp(swordsman, 7); morale_phase(); lose_hp(swordsman, 1); morale_phase()
    dice: =10
    finally: {swordsman.living: 1, swordsman.hp: 16, swordsman.thirds_faced: 1}
