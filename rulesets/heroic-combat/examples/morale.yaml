scenario: duel
examples:
  - name: Losing under a third needs no check
    play: lose_hp(swordsman, 3); lose_hp(bandit, 4); morale_phase()
    finally: {winner: draw, swordsman.thirds_faced: 0, bandit.thirds_faced: 0}

  - name: A 9 flees and loses
    play: lose_hp(bandit, 5); morale_phase()
    dice: =9
    finally: {winner: swordsman, bandit is fleeing: yes}

  - name: Each mark is checked once
    play: swordsman.hp = 8; morale_phase(); swordsman.hp = 5; morale_phase(); swordsman.hp = 4; morale_phase()
    dice: =10 =9
    expect:
      - {tier: Holds}
      - {swordsman.hp: 5}
      - {swordsman.hp: 4}
      - {tier: Breaks}
    finally: {winner: bandit}

  - name: Passing both marks together takes one check
    play: lose_hp(swordsman, 10); morale_phase(); morale_phase()
    dice: =10
    finally: {swordsman is fleeing: no, swordsman.thirds_faced: 2}

  - name: Both sides fleeing is a draw
    play: lose_hp(swordsman, 4); lose_hp(bandit, 5); morale_phase()
    dice: =3 =9
    finally: {winner: draw, swordsman is fleeing: yes, bandit is fleeing: yes}

  - name: A group counts figures, not HP
    # The troglodytes lose 47 of 120 HP but only three of ten figures. The ogres lose three of eight.
    scenario: ogres
    play: lose_hp(troglodytes, 47); lose_hp(ogres, 48); morale_phase()
    dice: =9
    finally: {winner: troglodytes, troglodytes.thirds_faced: 0}

  - name: A lone figure with more HP is still one figure, and checks at a third of them
    set: {swordsman.hp: 24}
    play: lose_hp(swordsman, 7); morale_phase(); lose_hp(swordsman, 1); morale_phase()
    dice: =10
    finally: {swordsman.living: 1, swordsman.hp: 16, swordsman.thirds_faced: 1}

  - name: Wounds from before the fight need no check, and spare HP make no figures
    set: {swordsman.hp: 8, swordsman.full_hp: 12, bandit.hp: 20, bandit.full_hp: 13}
    play: morale_phase()
    finally: {winner: draw, bandit.living: 1}
