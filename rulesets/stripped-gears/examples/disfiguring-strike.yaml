# Seven dice, of which one is a hard 10.
scenario: exchange
play: round()
choices: {red.maneuver: [Disfiguring Strike], blue.maneuver: [Aim]}
examples:
  - name: Disfiguring Strike, Standard
    dice: 10 1 2 3 4 5
    finally: {"blue.killing[head]": 1, "blue.shock[head]": 0, favor: 1}

  - name: Disfiguring Strike, Expert
    dice: 10 10 2 3 4 5
    finally: {"blue.killing[head]": 2, favor: 2}

  - name: Disfiguring Strike, Master
    dice: 10 10 10 10 4 5
    finally: {"blue.killing[head]": 3, favor: 3}

  - name: Disfiguring Strike with a set somewhere else is a plain attack
    dice: 8 8 8 3 4 5
    finally: {"blue.killing[head]": 0, "blue.killing[torso]": 3, favor: 1}

  - name: Disfiguring Strike needs a weapon that does killing damage
    set: {red.weapon: Club}
    choices: {red.maneuver: [Aim], blue.maneuver: [Aim]}
    finally: {"able(red, blue, disfiguring_strike)": no, "able(blue, red, disfiguring_strike)": yes}
