description: Rabiosa against Crazy Mel, from 20 cm apart.
fighters:
  rabiosa: {like: Imperatrix Rabiosa, position: 0}
  mel: {like: Crazy Mel, position: 20}
set: {mel.homeward: 1}
results: [winner, rounds]
