scenario: exchange
play: round()
choices: {red.maneuver: [Slam], blue.maneuver: [Aim]}
examples:
  - name: Slam, Standard
    dice: 3 3 1 2 4 5 6 7
    finally: {blue is downed: yes, "blue.shock[left_arm]": 1, "blue.shock[right_arm]": 1, "sum(blue.shock[at] for each at in locations)": 2}

  - name: Slam, Expert
    dice: 3 3 3 2 4 5 6 7
    finally: {blue is downed: yes, "blue.shock[head]": 0, "count(at in locations where blue.shock[at] is 1)": 5}

  - name: Slam, Master
    dice: 8 8 8 8 4 5 6 7
    finally: {blue is downed: yes, "blue.shock[torso]": 2, "count(at in locations where blue.shock[at] is 1)": 5}

  - name: Slam fails under Difficulty 3
    dice: 2 2 2 2 4 5 6 7
    finally: {blue is downed: no}

  - name: Slam needs a target at most 500 pounds heavier
    set: {red.chassis: Light, blue.chassis: Heavy}
    choices: {red.maneuver: [Aim], blue.maneuver: [Aim]}
    finally: {"legal(red, blue) has slam": no, "legal(blue, red) has slam": yes}

  - name: Slam into a hazard does more
    fight: {hazard: 3}
    dice: 8 8 1 2 4 5 6 7
    finally: {"blue.shock[torso]": 3}
