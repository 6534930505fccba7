name: Two sixes are a critical
scenario: blades-action
dice: 6 1 4 6
finally: {outcome: Critical}
