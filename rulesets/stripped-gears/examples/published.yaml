# The game's one worked example. Acrobatics is not a combat skill here, so a Dodge with the same pool plays the vault.
name: Queen Bee vaults and attacks on 8d, and has a set for only one of the two
play: round()
fighters:
  queen_bee: {body: 6, melee: 6, coordination: 4, dodge: 5, weapon: Unarmed, command: 0, tactics: 0}
  opponent: {position: 5}
choices:
  queen_bee.maneuver: [Multiple Action, Dodge, Attack]
  opponent.maneuver: [Aim]
dice: 1 2 4 7 7 7 8 9
expect:
  - {smallest_pool: 9, penalty: 1, size: 8}
  - {says: queen_bee has 3x7 for Dodge.}
  - {says: queen_bee has no set for Attack.}
finally: {"opponent.shock[torso]": 0}
