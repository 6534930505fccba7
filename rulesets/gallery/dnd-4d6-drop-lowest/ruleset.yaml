format: 1
name: D&D ability scores
description: Each of six scores is the best three of four dice.
credit: The game is by Wizards of the Coast
