scenario: duel
play: turn(rabiosa)
examples:
  - name: An Advance just before an Assault adds to its bonus
    choices: {rabiosa.maneuver: [Advance, Assault]}
    dice: 5 3 1 3
    expect:
      - {performs: Advance, rabiosa.position: 10}
      - {performs: Assault, rabiosa.position: 20}
      - {clash.rabiosa.combat_value.assault: 2, clash.rabiosa: 10, clash.mel: 10}
      - {wound.mel: 7, wound.rabiosa: 7}
    finally: {winner: rabiosa}

  - name: A Swift miniature Assaults from 30 cm
    set: {rabiosa.specials: [Swift], mel.position: 30}
    dice: 5 3 9 1
    expect:
      - {performs: Assault, clash.rabiosa.combat_value.assault: 2}
    finally: {rabiosa.position: 30, mel is standing: yes}

  - name: A tied Disengage succeeds, and the other Action is free
    set: {rabiosa.position: 20}
    choices: {rabiosa.maneuver: [Disengage, Hold]}
    dice: 4 4
    expect:
      - {escape.rabiosa: 9, escape.mel: 9, escape.winner: rabiosa}
      - {performs: Hold}
    finally: {rabiosa.position: 10}

  - name: A failed Disengage only loses the Action
    set: {rabiosa.position: 20}
    choices: {rabiosa.maneuver: [Disengage, Disengage]}
    dice: 3 4  1 6
    expect:
      - {escape.rabiosa: 8, escape.mel: 9}
      - {escape.rabiosa: 6, escape.mel: 11}
    finally: {rabiosa.position: 20, rabiosa is standing: yes}

  - name: With failed_disengage=free_blow, it also earns a wound roll
    set: {rabiosa.position: 20}
    options: {failed_disengage: free_blow}
    choices: {rabiosa.maneuver: Disengage}
    dice: 3 4  1 6
    expect:
      - {escape.winner: mel}
      - {wound.rabiosa: 5, wound.mel: 12}
    finally: {winner: mel}
