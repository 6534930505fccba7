"""The defaults of `compare` and `sweep`, apart so that `--help` does not wait for NumPy."""

# Tells chances apart that differ by about one point.
FIGHTS_EACH = 20_000
# The budget of exact odds, which is spent once for each scenario or point.
SECONDS_EACH = 2.0
SEED = 0
