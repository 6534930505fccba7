with: [../homebrew/riposte.rules]
scenario: exchange
play: round()
choices: {red.maneuver: [Block], blue.maneuver: [Attack]}
examples:
  - name: Riposte, Standard
    dice: 9 9 1 2 3 4 5 6  8 8 1 2 3 4 5 6
    finally: {"blue.shock[torso]": 2, red.drive: 2}

  - name: Riposte, Master
    dice: 9 9 9 9 1 2 3 4  8 8 1 2 3 4 5 6
    finally: {"blue.killing[torso]": 4, blue is downed: yes}

  - name: A Dodge gives no Riposte
    choices: {red.maneuver: [Dodge], blue.maneuver: [Attack]}
    dice: 9 9 1 2 3 4 5 6  8 8 1 2 3 4 5 6
    finally: {"blue.shock[torso]": 0, red.drive: 3}
