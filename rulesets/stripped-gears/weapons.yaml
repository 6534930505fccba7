weapons:
  Unarmed: {shock_per_width: 1, hands: 0}
  Club: {shock_per_width: 1, shock: 1}
  Blade: {killing_per_width: 1, killing: 1, shock: 1, sharp: yes}
  Chainsaw: {killing_per_width: 1, killing: 1, shock_per_width: 1, hands: 2, sharp: yes}

mounts:
  Hand: {swung_with: Arms}
  Left arm: {built_into: Left arm, swung_with: Arms}
  Right arm: {built_into: Right arm, swung_with: Arms}
  Left leg: {built_into: Left leg, swung_with: Legs, penalty: 1, shock: 1}
  Right leg: {built_into: Right leg, swung_with: Legs, penalty: 1, shock: 1}
  Torso: {built_into: Torso, penalty: 3, grapple_bonus: 1}
  Head: {built_into: Head, penalty: 3, grapple_bonus: 1}
