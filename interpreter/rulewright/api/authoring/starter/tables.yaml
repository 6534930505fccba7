weapons:
  Club: {damage: 1d6}
  Axe: {damage: 1d6+1}
profiles:
  Guard: {skill: 3, armour: 1}
  Raider: {skill: 3, weapon: Axe}
