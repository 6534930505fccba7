format: 1
ruleset: punkapocalyptic
fighters:
  rabiosa: {like: Imperatrix Rabiosa}
  mel: {like: Crazy Mel, position: 10}
results: [winner]
