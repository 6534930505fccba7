scenario: duel
examples:
  - name: At equal Agility the sides roll off, again after a tie
    dice: 4 4 2 9  5 5 1 5
    expect:
      - {turn.fighter: mel}
      - {clash.mel: 14, clash.rabiosa: 8}
    finally: {winner: mel, rounds: 1}

  - name: With equal_agility=listed, Rabiosa goes first without a roll
    options: {equal_agility: listed}
    dice: 9 1 1 9
    expect:
      - {turn.fighter: rabiosa}
      - {clash.rabiosa: 14, clash.mel: 8}
    finally: {winner: rabiosa, rounds: 1}

  - name: Rabiosa leads but delays, so Mel acts before her
    choices: {rabiosa.agility_round: 4}
    dice: 9 2  5 5 9 1  9 1 1 9
    expect:
      - {roll_off.winner: rabiosa}
      - {rabiosa.agility_round: 4}
      - {turn.fighter: mel}
      - {turn.fighter: rabiosa}
      - {clash.rabiosa: 12, clash.mel: 8}
    finally: {winner: rabiosa, rounds: 1}

  - name: Whoever delays acts last in the round that they wait for
    play: round()
    fighters:
      mel: Crazy Mel
      beast: {like: Pit beast, position: 100}
    choices: {mel.agility_round: 1}
    expect:
      - {turn.fighter: beast}
      - {turn.fighter: mel}
    finally: {mel.position: 20, beast.position: 80}

  - name: The sides alternate, starting with the winner of the roll-off
    scenario: mirror
    play: round()
    choices: {maneuver: [Hold, Hold, Hold, Hold, Hold, Hold, Hold, Hold, Hold, Hold]}
    dice: 3 8
    expect:
      - {turn.fighter: blue_1}
      - {turn.fighter: red_1}
      - {turn.fighter: blue_2}
      - {turn.fighter: red_2}

  - name: After 20 Game Turns it is a draw
    options: {equal_agility: listed}
    set: {mel.position: 1000}
    finally: {winner: draw, rounds: 20, rabiosa.position: 400, mel.position: 600}
