# Seven dice for two actions. The 2x8 is the attack: 2K 1S through medium armor, before the tier's bonus.
scenario: exchange
play: round()
set: {blue.position: 20}
choices: {red.maneuver: [Charge], red.set: [2x8], blue.maneuver: [Aim]}
examples:
  - name: Charge, Standard
    dice: 8 8 1 1 2 3 4
    finally: {"blue.killing[torso]": 2, "blue.shock[torso]": 2, red.position: 15, red.drive: 2}

  - name: Charge, Expert
    dice: 8 8 1 1 1 3 4
    finally: {"blue.killing[torso]": 3, "blue.shock[torso]": 3}

  - name: Charge, Master
    dice: 8 8 1 1 1 1 4
    finally: {"blue.killing[torso]": 4, "blue.shock[torso]": 4}

  - name: Charge with one set is a plain attack
    dice: 8 8 1 2 3 4 5
    finally: {"blue.killing[torso]": 2, "blue.shock[torso]": 1}
