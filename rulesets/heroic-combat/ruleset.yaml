format: 1
name: Heroic Combat
description: Fast GURPS fights between two figures or two groups, with one contest of skill for each attack.
credit: The system is by Enraged Eggplant, for GURPS by Steve Jackson Games
die: d6
fighters: 2
sides: 2
play: battle()
options:
  defence:
    description: Whether a defender rolls against its full skill, or the best of Dodge, Parry and Block.
    values: [skill, active]
  damage_rolls:
    description: Whether one damage roll serves for all of an attack's hits, or each hit has its own.
    values: [once, per_hit]
  injury_rounding:
    description: Whether injury is rounded down on an attack's total, or for each hit.
    values: [total, per_hit]
  tie:
    description: Whether an attack that ties its contest misses or hits.
    values: [miss, hit]
book:
  phrases:
    over: the fight is over
    in_reach: the sides are in reach
    sm: SM
    shield_db: shield DB
    living: number living
