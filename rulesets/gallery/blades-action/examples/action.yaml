name: Two sixes are a critical
dice: 6 1 4 6
finally: {outcome: Critical}
