# The meter counts up for red and down for blue.
scenario: exchange
examples:
  - name: The team with more dice in sets opens with its widest set plus that robot's looks
    options: {opening_favor: performance}
    play: win_the_crowd()
    dice: 1 1 2 2 3 4 5 6  9 9 9 1 2 3 4 5
    finally: {favor: 4}

  - name: Opening favor is at most 5
    options: {opening_favor: performance}
    play: win_the_crowd()
    dice: 1 2 3 4 5 6 7 8  9 9 9 9 1 2 3 4
    finally: {favor: -5}

  - name: With opening_favor=appearance, the wider set wins by its margin
    options: {opening_favor: appearance}
    set: {red.style: 4}
    play: win_the_crowd()
    dice: 3 3 3 1  8 8
    finally: {favor: 1}

  - name: Favor comes off the leader first, and carries on past zero
    fight: {favor: -1}
    play: move_meter(red.side, 3)
    finally: {favor: 2}

  - name: With meter=stops_at_zero, it does not
    options: {meter: stops_at_zero}
    fight: {favor: -1}
    play: move_meter(red.side, 3)
    finally: {favor: 0}

  - name: The meter ends at 10
    fight: {favor: -9}
    play: move_meter(blue.side, 3)
    finally: {favor: -10}

  - name: Only the round's best show moves the meter, by all of its favor
    choices: {red.maneuver: [Taunt], blue.maneuver: [Disfiguring Strike]}
    dice: 5 5 5 5 1 2 3 4  10 10 1 2 3 4
    finally: {favor: -2, winner: blue}

  - name: With no show, the best hit wins 1, and the first disabled limb 1 more
    set: {blue.shock.left_arm: 3}
    choices: {red.maneuver: [Attack], blue.maneuver: [Aim]}
    dice: 3 3 1 2 4 5 6 7
    finally: {favor: 2}

  - name: First limbs that fall together cancel
    set: {red.shock.left_arm: 3, blue.shock.left_arm: 3}
    choices: {red.maneuver: [Attack], blue.maneuver: [Attack]}
    dice: 3 3 1 2 4 5 6 7  3 3 1 2 4 5 6 7
    finally: {favor: 0, fight.first_limb_taken: yes}

  - name: The winners gain the limbs that they destroyed, divided by their number
    scenario: tag-team
    set: {blue_1.killing.left_arm: 5, blue_1.killing.left_leg: 5, blue_2.killing.left_arm: 5, blue_2.shock.left_leg: 5}
    play: reward_victory(red)
    finally: {favor: 1}
