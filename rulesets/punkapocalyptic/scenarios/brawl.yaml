description: Mel and four Gangers against the Pit beast and four Mongrelmorphs, from 30 cm apart.
sides:
  gangers:
    fighters:
      mel: Crazy Mel
      ganger: {like: Ganger, copies: 4}
  mutards:
    homeward: 1
    fighters:
      beast: {like: Pit beast, position: 30}
      mongrelmorph: {like: Mongrelmorph, copies: 4, position: 30}
results: [winner, rounds]
