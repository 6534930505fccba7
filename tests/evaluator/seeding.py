"""How many programs a test generates, and from which seeds."""

import os

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

# For a longer search, multiply the number of programs: PROGRAMS_TIMES=50 pytest ...
TIMES = int(os.environ.get("PROGRAMS_TIMES", "1"))


def programs(number):
    # A smaller seed is not a smaller program, so there is nothing to shrink.
    options = settings(
        max_examples=number * TIMES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: options(given(seed=st.integers(0, 2**32))(test))
