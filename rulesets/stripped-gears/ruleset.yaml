format: 1
name: Stripped Gears
description: Robot prizefights on the One-Roll Engine, in which matching dice give speed, force and location at once.
credit: The game is by the unnamed authors of the Stripped Gears wiki, on Greg Stolze's One-Roll Engine
die: d10
play: battle()
options:
  opening_favor:
    description: Which of the text's two ways to win the crowd before the fight is used.
    values: [performance, appearance, none]
  armor:
    description: Whether armor reduces only a blow's killing damage, or its shock as well.
    values: [killing_only, both]
  gobble:
    description: Whether a defense must be as wide and as high as the attack, or only as high.
    values: [width_and_height, height_only]
  meter:
    description: Whether favor won by the team that is behind carries on past zero.
    values: [carries, stops_at_zero]
  round_limit:
    description: After this many rounds, the favor meter decides.
    default: 30
