"""Every limit, with its cause. Each is far above real use, and docs/limits.md lists them."""

# The newest format of ruleset, scenario and example files.
FORMAT = 1

# Parsing is linear, so this only bounds the wait for a refusal.
FILE_BYTES = 1_000_000
# The checker and the evaluator recurse over the syntax tree, and the C YAML loader over its nodes.
NESTING = 100
# Aliases multiply: a few hundred bytes can stand for millions of values.
YAML_VALUES = 200_000
# Actions and values that call one another, each inside the last.
CALL_DEPTH = 60
# Nesting and calls together, which multiply. Every pass over a program recurses this deep.
DEPTH = 400
# Calls in one pass through an action or a value: each that calls the last one twice doubles them.
CALLS = 100_000
# Names, sums and statements that the checker reads, counting each time that one is used again.
PHRASES = 200_000
# Of each severity, in one file. More would not be read, and each suggestion takes a search.
DIAGNOSTICS = 100
# Past this, the rest is more likely some other kind of file than more slips.
SYNTAX_ERRORS = 50
# Rules that set each other off are compiled once for each order in which they can do so.
CHAINED_RULES = 2_000

# Whole numbers live in 64 bits; one is kept spare so that a difference cannot wrap.
LARGEST_NUMBER = 2**62 - 1
DICE = 1_000
SIDES = 10_000
# A pool keeps a count for each face.
POOL_FACES = 100
FIGHTERS = 1_000
RECORDS = 100
# Numbers that one fight holds: every stat of every fighter and record, and every cell of every table.
CELLS = 200_000

# Passes of one loop in one fight.
PASSES = 10_000
# Passes of all loops together, since loops inside loops multiply.
STEPS = 2_000_000
FIGHTS = 1_000_000_000
# More would take hours, and fit no screen.
SWEEP_POINTS = 2_500

# The budget of exact odds, past which they are simulated.
EXACT_SECONDS = 10.0
EXACT_WORLDS = 12_000_000
EXACT_BYTES = 500_000_000
EXACT_STATES = 1_000_000
# Exploding dice and open-ended loops have no last outcome; this much probability may be left out.
NEGLIGIBLE = 1e-12
