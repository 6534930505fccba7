"""Times each row beside its peer: `cd tests && python -m benchmarks --peers PYTHON [WORDS...]`.

Each timing is the first call in a new process, after imports and loading, on one core; the best of
`--repeat` is kept. icepool and d20 live in an environment of their own: see docs/performance.md.
"""

import argparse
import json
import math
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.rows import ROWS

BUDGET_SECONDS = 10
# A side is not timed again once it has taken this long in all.
SECONDS_A_SIDE = 45


def time_here(number, side):
    work = getattr(ROWS[number], side)()
    start = time.perf_counter()
    answer = work()
    seconds = time.perf_counter() - start
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(json.dumps([seconds, float(answer), peak / (1e6 if sys.platform == "darwin" else 1e3)]))


def time_apart(python, number, side):
    command = [python, "-m", "benchmarks", "--peers", python, "--one", str(number), side]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    # An installed package starts from its bytecode.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    done = subprocess.run(
        command, cwd=Path(__file__).parents[1], env=environment, stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout)


def best_of(pythons, number, repeat):
    """The sides take turns, so that a busy spell on the machine slows both."""
    timings = {side: [] for side in pythons}
    for _ in range(repeat):
        for side, python in pythons.items():
            if sum(timing[0] for timing in timings[side]) < SECONDS_A_SIDE:
                timings[side].append(time_apart(python, number, side))
    return {side: min(each) for side, each in timings.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows whose names hold all of these")
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("--peers", metavar="PYTHON", required=True, help="a Python that has icepool and d20")
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        return time_here(int(options.one[0]), options.one[1])
    print("| Work | Ours | Memory | Peer | Its time | Ratio | Target |\n|---|--:|--:|---|--:|--:|--:|")
    unequal, with_fractions = [], []
    for number, row in enumerate(ROWS):
        python = options.peers if row.peer_name.startswith(("icepool", "d20", "tuned")) else sys.executable
        if not all(word in row.name for word in options.words):
            continue
        best = best_of(
            {"ours": sys.executable} | ({"peer": python} if row.peer else {}), number, options.repeat
        )
        (seconds, answer, peak), theirs = best["ours"], best.get("peer", (BUDGET_SECONDS, None))
        ratio = theirs[0] / seconds
        target = "" if row.target is None else f"{row.target:g}x{'' if ratio >= row.target else ', missed'}"
        cells = [
            row.name,
            f"{seconds:.3g} s",
            f"{peak:.0f} MB",
            row.peer_name,
            f"{theirs[0]:.3g} s",
            f"{ratio:.3g}x",
            target,
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
        with_fractions += [ratio] if "fractions" in row.name else []
        if row.tolerance is not None and abs(answer - theirs[1]) > row.tolerance:
            unequal.append(f"{row.name}: ours {answer}, {row.peer_name} {theirs[1]}")
    if with_fractions:
        mean = math.prod(with_fractions) ** (1 / len(with_fractions))
        target = "2x" if mean >= 2 else "2x, missed"
        print(f"| fractions, geometric mean | | | icepool | | {mean:.3g}x | {target} |")
    return "\n".join(["The answers differ:", *unequal]) if unequal else None


sys.exit(main())
