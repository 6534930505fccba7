scenario: exchange
play: round()
examples:
  - name: Attack does weapon damage where the height says
    choices: {red.maneuver: [Attack], blue.maneuver: [Aim]}
    dice: 5 5 5 1 2 3 4 6
    finally: {"blue.killing[right_arm]": 3, "blue.shock[right_arm]": 1}

  - name: Called Shot costs a die and sets another to the location
    choices: {red.maneuver: [Called Shot], red.location: [Left leg], blue.maneuver: [Aim]}
    dice: 1 2 3 4 5 6
    expect: [{size: 7}]
    finally: {"blue.killing[left_leg]": 2}

  - name: Dodge rolls Coordination and Dodge, and stops an attack
    set: {red.coordination: 2}
    choices: {red.maneuver: [Dodge], blue.maneuver: [Attack]}
    dice: 9 9 1 2 3 4  8 8 1 2 3 4 5 6
    finally: {"red.killing[torso]": 0}

  - name: Block rolls Body and Melee Combat, and stops an attack
    set: {red.coordination: 2}
    choices: {red.maneuver: [Block], blue.maneuver: [Attack]}
    dice: 9 9 1 2 3 4 5 6  8 8 1 2 3 4 5 6
    finally: {"red.killing[torso]": 0}

  - name: Aim adds a die for each round, up to two, to one later roll
    set: {red.melee: 1}
    play: round(); round(); round(); round(); round()
    choices: {red.maneuver: [Aim, Aim, Aim, Attack, Attack], blue.maneuver: [Aim, Aim, Aim, Aim, Aim]}
    dice: 1 2 3 4 5 6 7  1 2 3 4 5
    expect: [{size: 7}, {size: 5}]

  - name: Multiple Action loses a die for each extra action, and each needs its own set
    choices: {red.maneuver: [Multiple Action, Attack, Attack, Attack], red.actions: [3], blue.maneuver: [Aim]}
    dice: 8 8 1 1 2 3
    finally: {"blue.killing[torso]": 2, "blue.killing[left_leg]": 2}

  - name: Draw readies a weapon at once, for a die off her other move
    set: {red.weapon: Unarmed, red.spare: Blade}
    choices: {red.maneuver: [Multiple Action, Draw, Attack], red.actions: [2], blue.maneuver: [Aim]}
    dice: 8 8 1 2 3 4 5
    finally: {red.weapon: Blade, "blue.killing[torso]": 2}

  - name: A weapon that she carries goes with her, so she can Draw it 15 feet on
    set: {red.weapon: Unarmed, red.spare: Blade, blue.position: 60}
    play: round(); round()
    choices: {red.maneuver: [Move, Draw], red.way: [Toward], red.sprint: [no], blue.maneuver: [Aim, Aim]}
    finally: {red.position: 15, red.weapon: Blade}
