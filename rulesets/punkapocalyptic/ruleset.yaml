format: 1
name: Punkapocalyptic
description: Close combat in a post-apocalyptic skirmish game, decided by opposed d10 rolls.
credit: The game is by Bad Roll Games
die: d10
play: battle()
options:
  supporters:
    description: Whether every ally in a combat adds support, or only the best one.
    values: [all, best]
  support_on:
    description: Whether allies support a miniature on the enemy's Turn too.
    values: [any_turn, own_turn]
  failed_disengage:
    description: Whether failing to Disengage also gives the enemy a wound roll.
    values: [action_lost, free_blow]
  equal_agility:
    description: Whether sides roll off and alternate at equal Agility, or act in listed order.
    values: [roll_off, listed]
book:
  phrases:
    actions_left: Action(s)
    exchange_blows: "{attacker} and {defender} exchange blows"
    strike: "{striker} strikes {victim}"
    knock_down: "{victim} is knocked down"
    distance: "the distance from {fighter} to {other}"
    moves_to: "the moves from {fighter} to {other}"
    facing: "{other} is an enemy in contact with {fighter}"
    in_contact: "{fighter} is in contact with {other}"
    opposed: "{other} is a standing enemy of {fighter}"
    backs: "{ally} backs {fighter}"
    supporters: "{fighter}'s supporters"
    over: the fight is over
