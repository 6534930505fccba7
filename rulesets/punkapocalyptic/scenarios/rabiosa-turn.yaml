description: Rabiosa's one Turn against Crazy Mel, a one-move Assault and then a Fight.
play: turn(rabiosa)
fighters:
  rabiosa: {like: Imperatrix Rabiosa, position: 0}
  mel: {like: Crazy Mel, position: 10}
set: {mel.homeward: 1}
results: [downed]
