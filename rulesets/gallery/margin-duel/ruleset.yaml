format: 1
name: Margin duel
description: Opposed 3d6 rolls, where the margin sets the hits and armour stops each one.
credit: Made up for Rulewright, in the style of 3d6 roll-under games
