# The ruined arm gives back the called shot's die: eight, of which one is a hard 4.
scenario: exchange
play: round()
fight: {first_limb_taken: yes}
set: {blue.killing.left_arm: 5, red.weapon: Unarmed}
choices: {red.maneuver: [Dismember], blue.maneuver: [Aim]}
examples:
  - name: Dismember, Standard, and a limb comes off only once
    dice: 4 1 2 3 5 6 7
    finally: {blue.severed has left_arm: yes, favor: 1, red.weapon: Unarmed, "legal(red, blue) has dismember": no}

  - name: Dismember, Expert, may keep the limb
    dice: 4 4 2 3 5 6 7
    finally: {blue.severed has left_arm: yes, favor: 2, red.weapon: Club, "blue.killing[torso]": 0}

  - name: Dismember, Master, with no free hand for the limb
    set: {red.weapon: Chainsaw}
    dice: 4 4 4 3 5 6 7
    finally:
      {blue.severed has left_arm: yes, favor: 2, red.weapon: Chainsaw, red.spare: Unarmed, "blue.killing[torso]": 2}

  - name: Dismember, Expert, with a blade in one hand, keeps the limb in the other
    set: {red.weapon: Blade}
    dice: 4 4 2 3 5 6 7
    finally: {red.weapon: Blade, red.spare: Club}

  - name: Dismember needs a limb full of killing damage, not only disabled
    set: {blue.killing.left_arm: 4, blue.shock.left_arm: 1}
    choices: {red.maneuver: [Aim], blue.maneuver: [Aim]}
    finally: {"legal(red, blue) has dismember": no}
