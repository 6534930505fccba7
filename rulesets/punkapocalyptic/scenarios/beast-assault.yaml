description: The Pit beast's Turn, a two-move Assault on a Ganger who is fighting a Mongrelmorph.
play: turn(beast)
sides:
  mutards:
    fighters:
      beast: {like: Pit beast, position: 0}
      mongrelmorph: {like: Mongrelmorph, position: 20}
  gangers:
    homeward: 1
    fighters:
      ganger: {like: Ganger, position: 20}
results: [downed]
