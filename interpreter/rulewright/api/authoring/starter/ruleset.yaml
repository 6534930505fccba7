format: 1
name: Starter
description: Fighters trade opposed rolls until one side is down.
die: d6
play: battle()
options:
  round_limit: {description: After this many rounds the fight is a draw., default: 20}
