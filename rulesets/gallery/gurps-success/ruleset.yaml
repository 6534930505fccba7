format: 1
name: GURPS success roll
description: Roll 3d6 at or under a skill, where the extremes ignore the skill.
credit: The game is by Steve Jackson Games
