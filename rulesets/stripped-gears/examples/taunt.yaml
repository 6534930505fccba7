# Red has Realism 2. With 2 favor from earlier taunts, she is at the Standard cap.
scenario: exchange
play: round()
set: {red.taunts: 2}
choices: {red.maneuver: [Multiple Action, Taunt, Taunt, Taunt], red.actions: [3], blue.maneuver: [Aim]}
examples:
  - name: Taunt, Standard, combines with itself up to her Realism
    set: {red.taunts: 0}
    dice: 1 1 2 2 3 3
    finally: {favor: 2, red.drive: 0}

  - name: Taunt, Expert, goes one further
    set: {red.charm: 6}
    dice: 1 1 1 2 2 2 3 3
    finally: {favor: 1}

  - name: Taunt, Master, goes two further
    set: {red.charm: 6, red.social: 6}
    dice: 1 1 1 1 2 2 2 2 3 3
    finally: {favor: 2}

  - name: Taunt, Master, goes no further than that
    set: {red.taunts: 4}
    dice: 1 1 1 1 2 3
    finally: {favor: 0}

  - name: Taunt, like any advanced maneuver, needs a Drive point
    set: {red.drive: 0}
    choices: {red.maneuver: [Aim], blue.maneuver: [Aim]}
    finally: {"any(maneuver in legal(red, blue) where maneuver is advanced)": no, "legal(blue, red) has taunt": yes}
