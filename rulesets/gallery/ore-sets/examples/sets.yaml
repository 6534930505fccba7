name: Three 2s and two 9s
dice: 2 9 2 5 9 2
finally: {succeeds: yes, matches: 2, widest: 3}
