weapons:
  Unarmed: {combat: -2}
  Improvised: {combat: -1}
  Claws and teeth: {penetration: 2}
  Small blade: {strength: 1, penetration: 2}
  Medium blade: {combat: 1, strength: 2, penetration: 3}
  Heavy blade: {strength: 3, penetration: 4, two_handed: yes, cumbersome: yes}
  Light mace: {strength: 1}
  Mace: {strength: 2, penetration: 1}
  Heavy mace: {combat: -1, strength: 4, penetration: 2, two_handed: yes}

outfits:
  No armor: {armor: 0}
  Tough clothes: {armor: 1}
  Hardened leather: {armor: 2}
  Bulletproof vest: {armor: 3}
  Metallic armor: {armor: 4}
  Metal plate: {armor: 5, cumbersome: yes}

specials:
  Beast: {description: It cannot delay., bars_delay: yes}
  Berserker: {description: "Once Downed, it still takes one more Turn."}
  Dog: {description: Cancels the support of one enemy.}
  Extra limbs: {description: +2 Combat.}
  Mechanical arm: {description: +2 Armor in close combat.}
  Mong: {description: It cannot delay., bars_delay: yes}
  Rusty: {description: -1 Penetration.}
  Shield: {description: "+2 Armor and -1 Combat, unless its weapon takes both hands."}
  Swift: {description: Moves 15 cm instead of 10.}
