# Seven dice, of which one is a hard 6 for the right arm. Blue stands at 5 feet.
scenario: exchange
play: round()
set: {blue.weapon: Club}
choices: {red.maneuver: [Disarm], blue.maneuver: [Aim]}
examples:
  - name: Disarm, Standard
    dice: 6 1 2 3 4 5
    finally: {blue.weapon: Unarmed, blue.spare: Club, blue.spare_at: 11, "blue.shock[right_arm]": 0, "red.killing[left_arm]": 0}

  - name: Disarm, Expert
    dice: 6 6 2 3 4 5
    finally: {blue.weapon: Unarmed, blue.spare_at: 11, "blue.shock[right_arm]": 1}

  - name: Disarm, Master, with no free hand
    set: {red.weapon: Chainsaw}
    dice: 6 6 6 3 4 5
    finally: {blue.weapon: Unarmed, blue.spare: Club, blue.spare_at: 0, "blue.shock[right_arm]": 2, red.weapon: Chainsaw}

  - name: Disarm, Master, with a blade in her only working hand
    set: {red.shock.left_arm: 5}
    dice: 6 6 6 3 4 5
    finally: {blue.spare: Club, blue.spare_at: 0, red.spare: Unarmed}

  - name: Disarm, Master, with a blade in one hand and the other free
    dice: 6 6 6 3 4 5
    finally: {blue.weapon: Unarmed, blue.spare: Unarmed, "blue.shock[right_arm]": 2, red.weapon: Blade, red.spare: Club}

  - name: A weapon that lands 6 feet away must be fetched before she can Draw it
    dice: 6 1 2 3 4 5
    finally: {blue.spare_at: 11, blue.position: 5, "legal(blue, red) has draw": no}

  - name: Disarm, Master, with a free hand
    set: {red.weapon: Unarmed}
    dice: 6 6 6 3 4 5
    finally: {blue.weapon: Unarmed, blue.spare: Unarmed, red.weapon: Club}

  - name: Disarm may go for either arm on a two-handed weapon
    set: {blue.weapon: Chainsaw}
    choices: {red.maneuver: [Disarm], red.location: [Left arm], blue.maneuver: [Aim]}
    dice: 4 4 1 2 3 5
    finally: {blue.weapon: Unarmed, "blue.shock[left_arm]": 1}

  - name: Disarm on a built-in weapon costs another die, and Expert is not enough
    set: {blue.mount: Right arm}
    dice: 6 6 1 2 3
    finally: {blue.weapon: Club, "blue.shock[right_arm]": 0}

  - name: Disarm tears out a built-in weapon at Master
    set: {blue.mount: Right arm}
    dice: 6 6 6 2 3
    finally: {blue.weapon: Unarmed}

  - name: Disarm on a sharp weapon cuts her arm
    set: {blue.weapon: Blade}
    dice: 6 1 2 3 4 5
    finally: {blue.weapon: Unarmed, "red.killing[left_arm]": 1}

  - name: Disarm on a sharp weapon is safe beside a Dodge
    set: {blue.weapon: Blade}
    choices: {red.maneuver: [Multiple Action, Disarm, Dodge], blue.maneuver: [Aim]}
    dice: 6 1 1 3 4
    finally: {blue.weapon: Unarmed, "red.killing[left_arm]": 0}
