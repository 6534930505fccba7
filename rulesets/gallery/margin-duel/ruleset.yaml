format: 1
name: Margin duel
description: Opposed 3d6 rolls, where the margin sets the hits and armour stops each one.
