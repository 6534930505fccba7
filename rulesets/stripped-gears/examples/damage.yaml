scenario: exchange
examples:
  - name: Armor takes 1 from the killing damage and nothing from the shock
    play: 'blow(blue, at: "Left arm", killing: 2, shock: 2)'
    expect: [{says: "blue takes 1K 2S: Left arm [X//..]"}]
    finally: {"blue.killing[left_arm]": 1, "blue.shock[left_arm]": 2}

  - name: A blow that armor stops still does 1 shock
    set: {blue.chassis: Heavy}
    play: 'blow(blue, at: "Left arm", killing: 2)'
    finally: {"blue.killing[left_arm]": 0, "blue.shock[left_arm]": 1}

  - name: Killing damage fills empty boxes, then overwrites shock
    set: {blue.chassis: Light, blue.shock.left_arm: 3}
    play: 'blow(blue, at: "Left arm", killing: 3)'
    finally: {"blue.killing[left_arm]": 3, "blue.shock[left_arm]": 2, blue.disabled_limbs: 1}

  - name: Shock fills empty boxes, then turns shock to killing
    set: {blue.shock.left_arm: 4}
    play: 'blow(blue, at: "Left arm", shock: 3)'
    finally: {"blue.killing[left_arm]": 2, "blue.shock[left_arm]": 3, blue.disabled_limbs: 1}

  - name: What a limb cannot hold passes to the torso
    set: {blue.chassis: Light, blue.killing.left_arm: 3, blue.shock.left_arm: 1}
    play: 'blow(blue, at: "Left arm", killing: 3, shock: 2)'
    finally: {"blue.killing[left_arm]": 5, "blue.shock[left_arm]": 0, "blue.killing[torso]": 1, "blue.shock[torso]": 2}

  - name: Armor does not count again against overflow, and the torso's own excess is lost
    set: {blue.killing.head: 3, blue.killing.torso: 7}
    play: 'blow(blue, at: "Head", killing: 5, shock: 4)'
    expect: [{says: "blue takes 4K 4S: Head [XXXX]"}, {says: "blue takes 3K 4S: Torso [XXXXXXXXXX]"}]
    finally: {blue is up: no}

  - name: With armor=both, armor reduces shock too
    options: {armor: both}
    play: 'blow(blue, at: "Torso", killing: 3, shock: 3)'
    finally: {"blue.killing[torso]": 2, "blue.shock[torso]": 2}

  - name: A head full of shock is a knockout
    set: {red.weapon: Club}
    choices: {red.maneuver: [Attack], blue.maneuver: [Aim]}
    dice: 10 10 10 1 2 3 4 5
    finally: {"blue.shock[head]": 4, blue is knocked_out: yes, winner: red}

  - name: A chainsaw is no use with one arm, so she strikes unarmed
    set: {red.weapon: Chainsaw, red.shock.left_arm: 5}
    choices: {red.maneuver: [Attack], blue.maneuver: [Aim]}
    dice: 8 8 8 1 2 3 4 5
    finally: {"blue.killing[torso]": 0, "blue.shock[torso]": 3}

  - name: A weapon built into a leg costs a die and adds a shock
    set: {red.mount: Left leg}
    choices: {red.maneuver: [Attack], blue.maneuver: [Aim]}
    dice: 8 8 1 2 3 4 5
    finally: {"blue.killing[torso]": 2, "blue.shock[torso]": 2}
