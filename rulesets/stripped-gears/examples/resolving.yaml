# Red's dice come first. A blade does its width in killing damage through medium armor, and 1 shock.
scenario: exchange
play: round()
choices: {red.maneuver: [Attack], blue.maneuver: [Attack]}
examples:
  - name: The wider set hits first, and the die that it costs breaks a pair
    dice: 7 7 7 1 2 3 4 5  9 9 1 2 3 4 5 6
    finally: {"blue.killing[torso]": 3, "red.killing[torso]": 0}

  - name: At equal width the higher set hits first, and the other comes up narrower
    dice: 7 7 7 1 2 3 4 5  8 8 8 1 2 3 4 5
    finally: {"red.killing[torso]": 3, "blue.killing[torso]": 2}

  - name: A spare set can take the lost die
    dice: 7 7 7 1 2 3 4 5  9 9 1 1 3 4 5 6
    finally: {"red.killing[torso]": 2}

  - name: With no spare set, her player chooses which move suffers
    choices: {red.maneuver: [Attack], blue.maneuver: [Multiple Action, Attack, Attack], blue.lose: [2x9]}
    dice: 7 7 7 1 2 3 4 5  9 9 1 1 3 4 5
    finally: {"red.killing[torso]": 0, "red.killing[left_leg]": 2}

  - name: Equal sets land together, even when each is a knockout
    play: battle()
    dice: 10 10 10 1 2 3 4 5  10 10 10 1 2 3 4 5
    finally: {red is up: no, blue is up: no, winner: draw, favor: 0}

  - name: A robot that is knocked out loses her sets
    dice: 10 10 10 10 1 2 3 4  9 9 9 1 2 3 4 5
    finally: {blue is up: no, "red.killing[torso]": 0}

  - name: A defense wins an exact tie
    choices: {red.maneuver: [Attack], blue.maneuver: [Dodge]}
    dice: 7 7 7 1 2 3 4 5  7 7 7 1 2 3 4 5
    finally: {"blue.killing[torso]": 0}

  - name: A defense that is too low gobbles nothing
    choices: {red.maneuver: [Attack], blue.maneuver: [Dodge]}
    dice: 7 7 1 2 3 4 5 6  6 6 6 1 2 3 4 5
    finally: {"blue.killing[torso]": 2}

  - name: A defense that is too narrow comes too late
    choices: {red.maneuver: [Attack], blue.maneuver: [Dodge]}
    dice: 7 7 7 7 1 2 3 4  9 9 1 2 3 4 5 6
    finally: {"blue.killing[torso]": 4}

  - name: With gobble=height_only, the same defense takes two dice off
    options: {gobble: height_only}
    choices: {red.maneuver: [Attack], blue.maneuver: [Dodge]}
    dice: 7 7 7 7 1 2 3 4  9 9 1 2 3 4 5 6
    finally: {"blue.killing[torso]": 2}

  - name: Spare gobble dice serve against a second attack
    choices: {red.maneuver: [Multiple Action, Attack, Attack], blue.maneuver: [Dodge]}
    dice: 8 8 7 7 1 2 3  9 9 1 2 3 4 5 6
    expect: [{gobble.eaten: 1}, {gobble.eaten: 1}]
    finally: {"blue.killing[torso]": 0}
