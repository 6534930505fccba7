# As on a character sheet, each line has its wielder's skill and damage.
weapons:
  Broadsword swing: {skill: 14, damage: 1d+2, damage_type: Cutting}
  Broadsword thrust: {skill: 14, damage: 1d+1, damage_type: Impaling}
  Strong broadsword thrust: {like: Broadsword thrust, damage: 1d+2}
  Short bow: {skill: 13, damage: 1d, damage_type: Impaling, shots: 3, half_range: 195, max_range: 300}
  Stone axe: {skill: 12, damage: 2d-1, armor_divisor: 0.5, damage_type: Cutting}
  Stone javelin:
    {skill: 14, damage: 1d, armor_divisor: 0.5, damage_type: Impaling, shots: 1, half_range: 18, max_range: 30}
  Ogre mace: {skill: 10, damage: 2d+2, damage_type: Crushing}
  Ogre javelin: {skill: 10, damage: 2d-1, damage_type: Impaling, shots: 1, half_range: 24, max_range: 40}

profiles:
  Swordsman:
    {hp_each: 12, ht: 11, basic_speed: 5.5, move: 3, encumbrance: 2, dr: 4,
     dodge: 9, block: 12, shield_skill: 14, shield_db: 2,
     melee_weapons: [Broadsword swing, Broadsword thrust]}
  Bandit:
    {hp_each: 13, ht: 11, basic_speed: 6, move: 6, dr: 3, extra_dr: {Crushing: -2}, dodge: 10,
     melee_weapons: [Broadsword swing, Strong broadsword thrust], missile: Short bow}
  Troglodyte warrior:
    {hp_each: 12, ht: 11, basic_speed: 6, move: 6, dr: 1, dodge: 10,
     melee_weapons: [Stone axe], missile: Stone javelin}
  Ogre tribesman:
    {hp_each: 16, ht: 11, basic_speed: 5, move: 6, sm: +1, dr: 2, dodge: 8,
     melee_weapons: [Ogre mace], missile: Ogre javelin}
