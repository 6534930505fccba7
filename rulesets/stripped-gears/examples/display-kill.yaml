# Seven dice. Red has Style 2, and blue's torso has three boxes left.
scenario: exchange
play: round()
set: {blue.shock.torso: 7, red.social: 3}
choices: {red.maneuver: [Display Kill], blue.maneuver: [Aim]}
examples:
  - name: Display Kill, Standard
    dice: 8 8 1 2 3 4 5
    finally: {blue is up: no, favor: 2}

  - name: Display Kill, Expert
    dice: 8 8 8 2 3 4 5
    finally: {favor: 5}

  - name: Display Kill, Master
    dice: 8 8 8 8 3 4 5
    finally: {favor: 9}

  - name: Display Kill with no knockout is only a hit
    dice: 1 1 1 2 3 4 5
    finally: {"blue.killing[left_leg]": 3, favor: 1}
