format: 1
ruleset: stripped-gears
with: [..]
sides:
  red:
    policy: sweeper
    fighters:
      hook: {like: Contender, weapon: Hook}
  blue:
    fighters:
      blade: {like: Contender, position: 5}
options: {round_limit: 6}
dice: 4 1 5 2 1 3 8 7 6 10 1 10 10 1 1 10 3 6 10 4 3 3 6 7 4 4 10 3 4 6 10 1 2 2 1 9 5 8 3 8 9 9 10 1 7 4 7 5 2
  6 1 4 4 2 7 2 8 9 3 4 7 8 1 7 3 7 1 1 7 6 8 9 1 10 3 3 4 8 8 3 9
choices:
  hook.target: [blade, blade, blade, blade, blade, blade, blade, blade, blade]
  blade.target: [hook, hook, hook, hook, hook, hook, hook, hook, hook, hook, hook, hook, hook, hook]
  hook.maneuver: [Leg Sweep, Multiple Action, Attack, Block, Leg Sweep, Multiple Action, Attack, Block]
  blade.maneuver: [Multiple Action, Attack, Dodge, Multiple Action, Stand, Attack, Dodge, Multiple Action, Attack,
    Block, Multiple Action, Attack, Block]
  blade.actions: [2, 3, 2, 2]
  hook.command: [0, 1, 0, 1]
  hook.master: [yes, yes]
  hook.face: [10, 9]
  hook.set: [3x10, 3x9, 2x7, 2x4, 2x1]
  blade.command: [1, 1, 0, 0]
  blade.master: [yes, yes]
  blade.face: [9, 6]
  blade.set: [2x9, 2x8, 2x6, 3x7, 2x1, 2x8, 2x3]
  blade.lose: [2x8, 2x6, 2x1]
  hook.actions: [2, 2]
  hook.lose: [2x1]
expect:
- dice: [1, 1, 2, 3, 4, 5, 7, 8]
- dice: [1, 1, 1, 6, 10, 10, 10, 10]
- dice: [3, 3, 4, 6, 10]
- dice: [3, 4, 4, 6, 7]
- {hook.drive: 2}
- {hook.command: 0}
- {hook.command: 2}
- dice: [1, 2, 3, 4, 6, 10, 10]
- dice: [1, 2, 3, 4, 6, 10, 10, 10]
- {blade.command: 1}
- {blade.command: 1}
- dice: [1, 2, 3, 5, 8, 8, 9]
- dice: [1, 2, 3, 5, 8, 8, 9, 9]
- {tier: Expert}
- {blade.wobbling: yes}
- {blade.downed: yes}
- {killing: 2}
- {blade.downed: no}
- {hook.command: 1}
- {hook.command: 1}
- dice: [1, 4, 7, 7, 9, 9, 10]
- dice: [1, 4, 7, 7, 9, 9, 9, 10]
- {blade.command: 1}
- {blade.command: 0}
- dice: [1, 2, 4, 5, 6]
- dice: [1, 2, 4, 5, 6, 6]
- {killing: 2}
- {blade.wobbling: no}
- {hook.drive: 1}
- {hook.command: 0}
- {hook.command: 1}
- dice: [2, 2, 3, 4, 4, 7, 8, 9]
- {blade.command: 0}
- {blade.command: 0}
- dice: [1, 1, 3, 7, 7, 7, 8]
- {killing: 3}
- {tier: Standard}
- {blade.wobbling: yes}
- {hook.command: 1}
- {hook.command: 0}
- dice: [1, 1, 3, 6, 7, 8, 9, 10]
- {blade.command: 0}
- {blade.command: 0}
- dice: [3, 3, 4, 8, 8, 9]
- {killing: 2}
- {hook.knocked_out: yes}
- {blade.wobbling: no}
finally: {winner: blue, rounds: 4}
