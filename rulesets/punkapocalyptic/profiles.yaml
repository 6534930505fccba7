profiles:
  Imperatrix Rabiosa:
    {combat: 3, agility: 5, strength: 3, toughness: 3,
     weapon: Small blade, outfit: Hardened leather, specials: [Mechanical arm]}
  Crazy Mel:
    {combat: 6, agility: 5, strength: 4, toughness: 4,
     weapon: Medium blade, outfit: Metallic armor, specials: [Dog]}
  Pit beast:
    {combat: 4, agility: 2, strength: 6, toughness: 6,
     weapon: Heavy blade, tough_skin: 3, specials: [Extra limbs, Berserker, Mong, Rusty]}
  Ganger:
    {combat: 5, agility: 5, strength: 4, toughness: 3,
     weapon: Small blade, outfit: Tough clothes}
  Mongrelmorph:
    {combat: 4, agility: 7, strength: 4, toughness: 3,
     weapon: Claws and teeth, specials: [Swift, Beast]}
