format: 1
name: Stripped Gears
description: Robot prizefights on the One-Roll Engine, in which matching dice give speed, force and location at once.
credit: The game is by the unnamed authors of the Stripped Gears wiki, on Greg Stolze's One-Roll Engine
die: d10
sides: 2
play: battle()
options:
  opening_favor:
    description: Which of the text's two ways to win the crowd before the fight is used.
    values: [performance, appearance, none]
  armor:
    description: Whether armor reduces only a blow's killing damage, or its shock as well.
    values: [killing_only, both]
  gobble:
    description: Whether a defense must be as wide and as high as the attack, or only as high.
    values: [width_and_height, height_only]
  meter:
    description: Whether favor won by the team that is behind carries on past zero.
    values: [carries, stops_at_zero]
  round_limit:
    description: After this many rounds, the favor meter decides.
    default: 30
book:
  phrases:
    strike: "{victim} takes {attacker}'s weapon damage[, +{extra_shock} shock][, +{extra_killing} killing]"
    hurt: "{victim} takes[ {killing} killing][ {shock} shock] to {at}, ignoring armor"
    hurt_both: "{victim} takes[ {killing} killing][ {shock} shock] to both {at}, ignoring armor"
    dice_for: dice pool
    roll_for: roll
    gain_favor: "{fighter} gains {amount} favor"
    jeer: "{fighter} gains 1 favor, if her taunts so far are fewer than {cap}"
    defend: "{defender}'s {maneuver} gobbles dice from {against}"
    go: "{fighter} goes {feet} feet"
    take_up: "{fighter}'s weapon becomes {weapon}"
    drop_weapon: "{fighter}'s weapon lands at {spot}"
    end_pin: "the pin that {fighter} is in ends"
    location_at: "the location of the {height}"
    attacks_on: "the attacks on {fighter}"
    weapon_in_use: "{fighter}'s weapon in use"
    heading: "the direction from {fighter} to {other}"
    works: "{fighter}'s {location} works"
    severable: "{location} can be severed from {fighter}"
    carries_weapon: "{location} carries {fighter}'s weapon"
    uses: "{move} uses {pair}"
    called: called location
    held_by: holder
    shoved: shoved enemy
    free_hand: "{fighter} has a free hand"
    working: "the number of {fighter}'s working {pair}"
    distance: "the distance from {fighter} to {other}"
    does_killing: "{weapon} does killing damage"
    over: the fight is over
  chances:
    - tiers_by: width
      mentions: called
      formula: 1 + successes((size - 1)d10, 10)
      note: The set that holds the hard die, which is one of the dice. Count dice after penalties.
    - tiers_by: width
      title: The widest set
      formula: max(set.width for each set in sets(pool((size)d10)) where set.height >= difficulty)
      note: The widest set that is high enough, with no hard or master dice. Count dice after penalties.
    - tiers_by: max(move.width for each move in actor.moves where move.maneuver is "Move")
      formula:
        dice = pool((size)d10); found = count(sets(dice));
        max(set.width for each set in sets(dice)) if found > 1 else found
      least: 1
      note: The attack needs a set; of two or more, the sprint takes the widest. Count dice after penalties.
