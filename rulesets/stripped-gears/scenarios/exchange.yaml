description: One round with no help from the handlers. Red attacks and dodges; blue tries a Disfiguring Strike.
fighters:
  red: {like: Contender, position: 0, command: 0, tactics: 0, perception: 0}
  blue: {like: Contender, position: 5, command: 0, tactics: 0, perception: 0}
policies: {red: sensible, blue: showboat}
options: {opening_favor: none, round_limit: 1}
results: [favor]
