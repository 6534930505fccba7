name: The wild die explodes into a raise
dice: 3  6 2
expect:
  - {trait_die: 3, wild_die: 8}
finally: {succeeds: yes, raises: yes}
