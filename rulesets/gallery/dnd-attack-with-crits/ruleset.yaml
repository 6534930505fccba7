format: 1
name: D&D attack
description: A d20 against armour class, where a natural 20 doubles the damage dice.
credit: The game is by Wizards of the Coast
