examples:
  - name: A Berserker takes one more Turn, and then falls
    play: turn(mel); turn(beast)
    fighters:
      mel: {like: Crazy Mel, actions: 1}
      beast: Pit beast
    dice: 9 1 1 9  9 1 10 1  9 1 10 1
    expect:
      - {wound.beast: 7, wound.mel: 15, beast.dying: yes}
      - {turn.fighter: beast}
      - {clash.beast: 15, clash.mel: 8, wound.mel: 15, wound.beast: 10}
      - {clash.winner: beast, wound.winner: mel}
      - {beast.downed: yes}
    finally: {winner: mel}

  - name: A Berserker counts as Downed while it waits for its last Turn
    play: turn(mel)
    fighters:
      mel: {like: Crazy Mel, actions: 1}
      beast: Pit beast
    # Combat: 9 + 7 beats 1 + 6. Wound: 9 + 6 beats 1 + 6, since Penetration 3 cancels its Tough skin.
    dice: 9 1 1 9
    finally: {downed: beast, beast is standing: yes}

  - name: A Berserker that is Downed twice gets no last Turn
    play: turn(mel)
    fighters: {mel: Crazy Mel, beast: Pit beast}
    dice: 9 1 1 9  9 1 1 9
    expect:
      - {beast.dying: yes}
      - {wound.beast: 7, wound.mel: 15, beast.downed: yes}
    finally: {winner: mel}

  - name: A dying Berserker that fells the last enemy wins
    play: turn(mel); turn(beast)
    fighters:
      mel: {like: Crazy Mel, actions: 1}
      beast: Pit beast
    dice: 9 1 1 9  9 1 1 9
    expect:
      - {beast.dying: yes}
      - {wound.mel: 6, wound.beast: 18}
    finally: {winner: beast}

  - name: A shield costs 1 Combat and gives 2 Armor
    scenario: rabiosa-turn
    set: {rabiosa.actions: 1, mel.specials: [Shield]}
    dice: 5 3 2 5
    expect:
      - {clash.mel.combat_value.shield: -1, clash.mel: 9, clash.rabiosa: 9, clash.winner: rabiosa}
      - {protection.armor.shield: 2, protection.armor: 6, protection: 4}
      - {wound.mel: 10, wound.rabiosa: 9}
    finally: {downed: nobody}

  - name: A shield does nothing beside a two-handed weapon, and the trace says so
    scenario: rabiosa-turn
    set: {rabiosa.actions: 1, mel.specials: [Shield], mel.weapon: Heavy blade}
    dice: 5 3 2 5
    expect:
      - {says: mel has no hand free for a shield.}
      - {clash.mel.combat_value: 6, clash.winner: rabiosa}
      - {protection.armor: 4, protection: 2}
      - {wound.mel: 8, wound.rabiosa: 9}
    finally: {downed: mel}
