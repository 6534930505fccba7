format: 1
ruleset: punkapocalyptic
fighters:
  rabiosa: {like: Imperatrix Rabiosa}
  mel: {like: Crazy Mel, position: 10}
dice: 3 2 4 2 1 5
choices:
  rabiosa.agility_round: [5]
  rabiosa.target: [mel]
  rabiosa.maneuver: [Assault]
expect:
- {roll_off.rabiosa: 3}
- {roll_off.mel: 2}
- {rabiosa.position: 10}
- {clash.rabiosa: 8}
- {clash.mel: 9}
- {protection: 1}
- {wound.rabiosa: 5}
- {wound.mel: 11}
- {rabiosa.downed: yes}
finally: {winner: mel}
