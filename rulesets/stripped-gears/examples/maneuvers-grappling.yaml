scenario: exchange
play: round()
examples:
  - name: Pin leaves both motionless and downed, and does no damage
    choices: {red.maneuver: [Pin], red.standing: [no], blue.maneuver: [Aim]}
    dice: 8 8 1 2 3 4 5 6
    finally:
      {blue.held_by: red, red is motionless: yes, blue is motionless: yes, red is downed: yes, blue is downed: yes,
       "blue.shock[torso]": 0, "able(red, blue, maneuvers[attack])": no, "able(blue, red, maneuvers[block])": no}

  - name: Pin while standing costs a die
    choices: {red.maneuver: [Pin], red.standing: [yes], blue.maneuver: [Aim]}
    dice: 8 8 1 2 3 4 5
    finally: {blue.held_by: red, red is downed: no, blue is downed: no}

  - name: Pin cannot be Blocked
    choices: {red.maneuver: [Pin], blue.maneuver: [Block]}
    dice: 8 8 1 2 3 4 5  9 9 9 1 2 3 4 5
    finally: {blue.held_by: red}

  - name: Pin can be Dodged
    choices: {red.maneuver: [Pin], blue.maneuver: [Dodge]}
    dice: 8 8 1 2 3 4 5  9 9 9 1 2 3 4 5
    finally: {blue.held_by: none}

  - name: Pin gains a die from a weapon built into the torso
    set: {red.mount: Torso}
    choices: {red.maneuver: [Pin], red.standing: [no], blue.maneuver: [Aim]}
    dice: 1 2 3 4 5 6 7 8 9
    expect: [{size: 9}]

  - name: Escape fails under the holder's Melee Combat, and succeeds at it
    set: {red.melee: 5}
    play: round(); round(); round()
    choices: {red.maneuver: [Pin, Aim, Aim], blue.maneuver: [Aim, Escape, Escape]}
    dice: 8 8 1 2 3 4 5 6  4 4 4 1 2 3 5 6 7  5 5 1 2 3 4 6 7
    expect: [{blue.held_by: red}, {blue.maneuver: Escape}, {says: blue has no set for Escape.}]
    finally: {blue.held_by: none, red is motionless: no, blue is motionless: no}

  - name: Release ends a pin with no roll
    play: round(); round()
    choices: {red.maneuver: [Pin, Release], blue.maneuver: [Aim, Aim]}
    dice: 8 8 1 2 3 4 5
    finally: {blue.held_by: none, red is motionless: no}

  - name: Restrain on the arms gobbles a blow from a held weapon, and does no damage
    choices: {red.maneuver: [Restrain], red.limbs: [Arms], blue.maneuver: [Attack]}
    dice: 9 9 9 1 2 3 4 5  8 8 8 1 2 3 4 5
    finally: {"red.killing[torso]": 0, "blue.shock[torso]": 0}

  - name: Restrain on the legs costs that blow only the die that any hit does
    choices: {red.maneuver: [Restrain], red.limbs: [Legs], blue.maneuver: [Attack]}
    dice: 9 9 9 1 2 3 4 5  8 8 8 1 2 3 4 5
    finally: {"red.killing[torso]": 2}
