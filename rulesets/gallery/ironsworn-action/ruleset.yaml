format: 1
name: Ironsworn action roll
description: One score is set against each of two challenge dice.
credit: The game is by Shawn Tomkin
