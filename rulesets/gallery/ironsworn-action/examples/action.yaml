name: Matching a challenge die does not beat it
dice: 4  5 2
expect:
  - {score: 5}
finally: {outcome: Weak hit}
