with: [../homebrew/second-wind.rules]
name: Second Wind gives back 2 FP before the round takes its toll
scenario: duel
set: {swordsman.fp: 5, bandit.fp: 10}
play: orders_phase(); fatigue_phase()
choices: {tactic: [Second Wind, Second Wind]}
dice: 1
# The swordsman has 5 + 2 - 3. The bandit stops at his full 11, and then loses 1.
finally: {swordsman.fp: 4, bandit.fp: 10}
