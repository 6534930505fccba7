"""`try`."""

from __future__ import annotations

from typing import Any

import click

from rulewright.cli.terminal import answering, progress_line, with_changes, with_jobs


@click.command("try")
@click.argument("maneuver", nargs=-1, required=True)
@click.option(
    "--scenario", "match", metavar="SCENARIO", help="Where to try it. By default the game's mirror match."
)
@click.option(
    "-n",
    "fights",
    type=click.IntRange(1),
    default=4_000,
    show_default=True,
    help="Fights for each one that it is ranked beside. It gets five times as many.",
)
@click.option("--seed", type=int, default=0, show_default=True)
@with_jobs
@with_changes
@answering
def try_(maneuver: tuple[str, ...], **arguments: Any) -> Any:
    """See how strong a maneuver, tactic or reaction is, ranked beside the game's own.

    One side uses it whenever it is legal. Write `try Riposte --with riposte.rules`, or
    `try stripped-gears/Trip` for a bundled one.
    """
    from rulewright.api.balancing.trials import trial

    with progress_line() as progress:
        return trial(" ".join(maneuver), progress=progress, **arguments)
