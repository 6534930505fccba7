description: An action with four dice.
play: attempt(scoundrel)
fighters:
  scoundrel: {rating: 4}
