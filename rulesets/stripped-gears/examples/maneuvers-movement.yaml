scenario: exchange
play: round()
examples:
  - name: Move goes her chassis' speed with no roll
    set: {blue.position: 60}
    choices: {red.maneuver: [Move], red.sprint: [no], blue.maneuver: [Aim]}
    finally: {red.position: 15}

  - name: Move with an Athletics set goes five more feet for each die
    choices: {red.maneuver: [Move], red.way: [Away], red.sprint: [yes], blue.maneuver: [Aim]}
    dice: 2 2 2 1 3 4 5 6
    finally: {red.position: -30}

  - name: Stand gets her up as she declares it, for a die off her other move
    play: red becomes downed; round()
    choices: {red.maneuver: [Multiple Action, Stand, Attack], red.actions: [2], blue.maneuver: [Aim]}
    dice: 1 2 3 4 5 6 7
    finally: {red is downed: no}

  - name: Shove pushes her back five feet and costs her a die, but does no damage
    set: {red.weapon: Club}
    choices: {red.maneuver: [Shove], blue.maneuver: [Taunt]}
    dice: 8 8 1 2 3 4 5 6  7 7 1 2 3 4 5 6
    finally: {blue.position: 10, blue.taunts: 0, "blue.shock[torso]": 0}

  - name: Shove adds a die to a Trip or a Slam in the next round only
    set: {red.weapon: Club, blue.position: 0}
    play: round(); round(); round()
    choices: {red.maneuver: [Shove, Multiple Action, Trip, Slam, Slam], red.actions: [2], blue.maneuver: [Aim, Aim, Aim]}
    dice: 8 8 1 2 3 4 5 6  1 3 4 5 6 7 8  1 2 3 4 5 6 7 8
    expect: [{smallest_pool: 8}, {smallest_pool: 9}, {smallest_pool: 8}]

  - name: Shove leaves her open to a Trip or a Slam
    set: {red.weapon: Club}
    choices: {red.maneuver: [Shove], blue.maneuver: [Multiple Action, Trip, Slam]}
    dice: 1 2 3 4 5 6 7 8  1 3 4 5 6 7 8
    expect: [{smallest_pool: 8}, {smallest_pool: 9}]

  - name: Tackle costs a die, does weapon damage and downs both
    choices: {red.maneuver: [Tackle], blue.maneuver: [Aim]}
    dice: 8 8 1 2 3 4 5
    finally: {"blue.killing[torso]": 2, red is downed: yes, blue is downed: yes}

  - name: Tackle leaves her open to a Trip or a Slam
    choices: {red.maneuver: [Tackle], blue.maneuver: [Multiple Action, Trip, Slam]}
    dice: 1 2 3 4 5 6 7  1 3 4 5 6 7 8
    expect: [{smallest_pool: 8}, {smallest_pool: 9}]
