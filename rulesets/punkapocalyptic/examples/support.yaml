sides:
  gangers:
    fighters:
      ganger: {like: Ganger, actions: 1}
      friend: Ganger
      mel: Crazy Mel
  mutards:
    fighters:
      mongrelmorph: {like: Mongrelmorph, actions: 1}
examples:
  - name: Supporters add up, and one with Combat 6 gives 2
    play: turn(ganger)
    dice: 3 7 2 1
    expect:
      - {clash.ganger.combat_value: 8, clash.ganger: 11, clash.mongrelmorph: 11, clash.winner: ganger}
    finally: {downed: mongrelmorph}

  - name: With supporters=best, only Mel helps
    play: turn(ganger)
    options: {supporters: best}
    dice: 3 7 2 1
    expect:
      - {clash.ganger.combat_value: 7, clash.winner: mongrelmorph}
      - {wound.ganger: 5, wound.mongrelmorph: 5}
    finally: {downed: nobody}

  - name: Allies give support on the enemy's Turn
    play: turn(mongrelmorph)
    dice: 6 5 3 2
    expect:
      - {mongrelmorph.target: ganger}
      - {clash.mongrelmorph: 10, clash.ganger: 13}
    finally: {downed: mongrelmorph}

  - name: With support_on=own_turn, they do not
    play: turn(mongrelmorph)
    options: {support_on: own_turn}
    dice: 6 5 3 2
    expect:
      - {clash.mongrelmorph: 10, clash.ganger: 10, clash.winner: mongrelmorph}
      - {wound.ganger: 6, wound.mongrelmorph: 6}
    finally: {downed: ganger}

  - name: An ally out of contact gives no support
    play: turn(ganger)
    set: {mel.position: 5}
    dice: 5 7 9 1
    expect:
      - {clash.ganger.combat_value: 6, clash.winner: ganger}
    finally: {downed: nobody}

  - name: Mel's dog keeps the best supporter busy
    play: turn(mongrelmorph)
    sides:
      gangers:
        fighters:
          mel: Crazy Mel
      mutards:
        fighters:
          mongrelmorph: {like: Mongrelmorph, actions: 1}
          beast: Pit beast
          runt: Mongrelmorph
    dice: 5 4 9 1
    expect:
      - {clash.mongrelmorph.combat_value: 5, clash.mongrelmorph: 10, clash.mel: 11}
    finally: {downed: nobody}
