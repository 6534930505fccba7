# All eight dice, of which one is a hard 2 for the right leg.
scenario: exchange
play: round()
choices: {red.maneuver: [Trip], blue.maneuver: [Aim]}
examples:
  - name: Trip, Standard, costs her a die now and a die in the next round only
    play: round(); round(); round()
    choices: {red.maneuver: [Trip, Aim, Aim], blue.maneuver: [Attack, Attack, Attack]}
    dice: 2 1 3 4 5 6 7  1 1 2 3 4 5 6 7  1 2 3 4 5 6 7  1 2 3 4 5 6 7 8
    expect: [{size: 8}, {size: 8}, {tier: Standard}, {size: 7}, {size: 8}]
    finally: {"red.killing[left_leg]": 0, "blue.shock[right_leg]": 0, blue is downed: no}

  - name: Trip, Expert
    dice: 2 2 3 4 5 6 7
    finally: {blue is tripped: yes, blue is downed: yes, "blue.shock[left_arm]": 0}

  - name: Trip, Master
    dice: 2 2 2 4 5 6 7
    finally: {blue is tripped: yes, blue is downed: yes, "blue.shock[left_arm]": 1, "blue.shock[right_arm]": 1}

  - name: Trip gains a die against a Charge
    choices: {red.maneuver: [Trip], blue.maneuver: [Charge]}
    dice: 1 3 4 5 6 7 8 9  1 2 3 4 5 6 7
    expect: [{size: 9}]
