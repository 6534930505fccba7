# Every figure here is printed in Bad Roll Games' tutorial, "Playing Punka: Combat (2)".
examples:
  - name: Rabiosa Assaults Mel, and survives two blows
    scenario: rabiosa-turn
    dice: 3 7 9 2  6 8 4 2
    expect:
      - {performs: Assault}
      - {clash.rabiosa.combat_value.combat: 3, clash.rabiosa.combat_value.assault: 1, clash.rabiosa.combat_value: 4,
         clash.mel.combat_value.combat: 6, clash.mel.combat_value.weapon: 1, clash.mel.combat_value: 7,
         clash.rabiosa.dice: 3, clash.rabiosa: 7, clash.mel.dice: 7, clash.mel: 14, clash.winner: mel}
      - {protection.armor.base: 2, protection.armor.mechanical_arm: 2, protection.armor: 4,
         protection.penetration: 3, protection: 1}
      - {wound.rabiosa.toughness: 3, wound.rabiosa.protection: 1,
         wound.mel.blow.strength: 4, wound.mel.blow.weapon: 2, wound.mel.blow: 6,
         wound.rabiosa.dice: 9, wound.rabiosa: 13, wound.mel.dice: 2, wound.mel: 8, wound.winner: rabiosa}
      - {performs: Fight}
      - {clash.rabiosa.combat_value: 4, clash.rabiosa.dice: 6, clash.rabiosa: 10,
         clash.mel.dice: 8, clash.mel: 15, clash.winner: mel}
      - {wound.rabiosa.dice: 4, wound.rabiosa: 8, wound.mel.dice: 2, wound.mel: 8,
         wound.won_by: 0, wound.winner: rabiosa}
    finally:
      downed: nobody
      resistance(rabiosa, mel): 4

  - name: Had Mel's last die been a 3, Rabiosa would be Downed
    scenario: rabiosa-turn
    dice: 3 7 9 2  6 8 4 3
    expect:
      - {performs: Assault}
      - {performs: Fight}
      - {wound.rabiosa: 8, wound.mel: 9, wound.winner: mel}
    finally: {downed: rabiosa}

  - name: The Pit beast Assaults a Ganger who is fighting a Mongrelmorph
    scenario: beast-assault
    dice: 10 2 9 7
    expect:
      - {performs: Assault}
      - {clash.beast.combat_value.combat.base: 4, clash.beast.combat_value.combat.extra_limbs: 2,
         clash.beast.combat_value.combat: 6, clash.beast.combat_value.assault: 2,
         clash.beast.combat_value.support: 1, clash.beast.combat_value: 9, clash.ganger.combat_value: 5,
         clash.beast.dice: 10, clash.beast: 19, clash.ganger.dice: 2, clash.ganger: 7, clash.winner: beast}
      - {protection.armor: 1, protection.penetration: 3, protection: 0}
      - {wound.beast.blow.strength: 6, wound.beast.blow.weapon: 3, wound.beast.blow: 9, wound.ganger.toughness: 3,
         wound.ganger.dice: 9, wound.ganger: 12, wound.beast.dice: 7, wound.beast: 16, wound.winner: beast}
    finally: {downed: ganger}
