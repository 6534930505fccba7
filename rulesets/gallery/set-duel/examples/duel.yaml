name: A higher pair does not stop a triple
dice: 4 4 4 7 7 1  9 9 2 3 5 6
finally: {lands: yes}
