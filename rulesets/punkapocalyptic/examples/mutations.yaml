with: [../homebrew/mutations.rules]
scenario: duel
play: turn(rabiosa)
examples:
  - name: Brutal charge adds each move of the Assault to Strength and Penetration
    set: {rabiosa.specials: [Brutal charge]}
    dice: 5 3 3 1
    expect:
      - {protection.penetration.brutal_charge: 2, protection.penetration: 4, protection: 0}
      - {wound.rabiosa.blow: 6, wound.rabiosa: 7, wound.mel: 7}
    finally: {winner: rabiosa}

  - name: A Prehensile limb hampers Combat, and with Sticky makes Disengaging 4 harder
    set: {rabiosa.position: 20, mel.specials: [Prehensile limb, Sticky]}
    choices: {rabiosa.maneuver: [Disengage, Fight]}
    dice: 7 4  5 1 9 1
    expect:
      - {escape.rabiosa.breakaway: 1, escape.rabiosa: 8, escape.mel: 9}
      - {clash.rabiosa.combat_value: 2, clash.rabiosa: 7, clash.mel: 8}
    finally: {rabiosa.position: 20, rabiosa is standing: yes}
