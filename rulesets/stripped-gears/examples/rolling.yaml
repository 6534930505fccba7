scenario: exchange
play: round()
choices: {red.maneuver: [Attack], blue.maneuver: [Aim]}
examples:
  - name: The lowest Sense declares first
    set: {blue.sense: 3}
    dice: 1 2 3 4 5 6 7 8
    expect: [{blue.maneuver: Aim}, {red.maneuver: Attack}]

  - name: Ten dice at most are rolled, and the surplus absorbs a penalty
    set: {red.body: 6, red.melee: 6}
    choices: {red.maneuver: [Called Shot], blue.maneuver: [Aim]}
    dice: 1 2 3 4 5 6 7 8 9
    expect: [{smallest_pool: 12, penalty: 1, size: 10}]

  - name: Each of the target's disabled limbs adds a die
    set: {blue.shock.left_arm: 5, blue.shock.left_leg: 5}
    dice: 1 2 3 4 5 6 7 8 9 10
    expect: [{size: 10}]

  - name: Attacking from the floor costs a die
    play: red becomes downed; round()
    dice: 1 2 3 4 5 6 7
    expect: [{size: 7}]

  - name: Command cancels penalty dice, and can be spread over several rounds
    set: {red.command: 2}
    play: round(); round(); round()
    choices: {red.maneuver: [Called Shot, Called Shot, Called Shot], blue.maneuver: [Aim, Aim, Aim]}
    dice: 1 2 3 4 5 6 7  1 2 3 4 5 6 7  1 2 3 4 5 6
    expect: [{size: 8}, {size: 8}, {size: 7}]
    finally: {red.command: 0}

  - name: A master die replaces a normal one, and is set after the roll
    set: {red.tactics: 1}
    choices: {red.maneuver: [Attack], red.face: [7], blue.maneuver: [Aim]}
    dice: 1 2 3 4 5 6 7
    expect: [{says: red has 2x7 for Attack.}]
    finally: {red.tactics: 0}

  - name: Scouting needs a set wider than the target's Style and her Realism
    set: {red.perception: 5, blue.perception: 5, red.realism: 3}
    play: scout(red); scout(blue)
    choices: {}
    dice: 4 4 4 1 2  4 4 4 1 2
    finally: {blue is scouted: yes, red is scouted: no}
