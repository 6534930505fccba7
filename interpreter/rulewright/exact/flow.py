"""How probability flows through a Markov chain."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.evaluator.columns import column_of
from rulewright.evaluator.grouping import grouped
from rulewright.exact.tables import Weights, runs, summed

# A chain this small is quickest solved as one matrix, and one this large no longer fits as one.
_SMALL = 250
_MOST_IN_A_MATRIX = 4_000


class NoWayOut(Exception):
    """Some state that can be reached never leads to an end."""


class Edges(NamedTuple):
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: Weights

    def only(self, which: NDArray[Any]) -> Edges:
        return Edges(*(part[which] for part in self))

    def combined(self) -> Edges:
        """With one edge for each pair of states, sorted by source."""
        if not len(self.weights):
            return self
        pairs = grouped([column_of(self.sources), column_of(self.targets)], len(self.weights))
        sources, targets = (ends.take(pairs.rows).astype(np.intp) for ends in self[:2])
        return Edges(sources, targets, summed(pairs.of_row, self.weights, len(pairs.rows)))

    def carry(self, mass: Weights, size: int) -> Weights:
        if mass.dtype != object:
            return summed(self.targets, self.weights * mass.take(self.sources), size)
        edges = self.only((mass != 0).take(self.sources))
        (weights, unit), (masses, other) = _in_units(edges.weights), _in_units(mass)
        return np.asarray(summed(edges.targets, weights * masses.take(edges.sources), size) * (unit * other))


def _in_units(fractions: Weights) -> tuple[Weights, Any]:
    """As whole numbers of one unit. Adding fractions spends nearly all of its time reducing them."""
    from gmpy2 import lcm, mpq

    denominators = [each.denominator for each in fractions]
    common = lcm(1, *set(denominators))
    wholes = (each.numerator * (common // under) for each, under in zip(fractions, denominators, strict=True))
    return np.fromiter(wholes, object, len(fractions)), mpq(1, common)


class _Layer(NamedTuple):
    """States that nothing more can reach, how many edges leave each, and those edges."""

    states: NDArray[np.intp]
    counts: NDArray[np.intp]
    out: NDArray[np.intp]


def _through(layers: Iterable[_Layer], mass: Weights, edges: Edges, moving: Weights) -> Weights:
    """The visits to each state of the layers, and what arrives at the rest."""
    seen = mass.copy()
    for states, counts, out in layers:
        seen[states] = finished = seen.take(states) / moving.take(states)
        np.add.at(seen, edges.targets.take(out), edges.weights.take(out) * finished.repeat(counts))
    return seen


def _exactly_through(layers: Iterable[_Layer], mass: Weights, edges: Edges, moving: Weights) -> Weights:
    """The same in whole numbers, whose unit shrinks with each layer."""
    (arrived, unit), (weights, step) = _in_units(mass), _in_units(edges.weights)
    seen, reached = np.zeros(len(mass), object), mass != 0
    for states, counts, out in layers:
        stays, finer = _in_units(step / moving.take(states))
        finished, targets = arrived.take(states) * stays, edges.targets.take(out)
        unit *= finer
        seen[states], reached[states] = finished * (unit / step), False
        arrived[reached] *= finer.denominator
        np.add.at(arrived, targets, weights.take(out) * finished.repeat(counts))
        reached[targets] = True
    seen[reached] = arrived[reached] * unit
    return seen


def visits(mass: Weights, edges: Edges, leaves: NDArray[np.bool_], check_time: Callable[[], None]) -> Weights:
    """How often each state is expected to be visited, from a start of `mass`. `leaves` marks the states
    from which the loop can end."""
    size, exact = len(mass), mass.dtype == object
    if exact:
        edges = edges.combined()
    stays = edges.sources == edges.targets
    # A pass that changes nothing is not iterated: it only scales the visits to its state.
    moving = 1 - summed(edges.sources[stays], edges.weights[stays], size)
    edges = edges.only(~stays)
    if size <= _SMALL and not exact:
        return _with_cycles(mass, edges, moving, leaves, check_time)
    if (edges.sources[1:] < edges.sources[:-1]).any():
        edges = edges.only(np.argsort(edges.sources, kind="stable"))
    lengths = np.bincount(edges.sources, minlength=size)
    if not (leaves | (lengths > 0)).all():
        raise NoWayOut
    starts, waiting = lengths.cumsum() - lengths, np.bincount(edges.targets, minlength=size)

    def layers() -> Iterator[_Layer]:
        """Most fights only ever get worse, so states can be finished in order."""
        while len(ready := (waiting == 0).nonzero()[0]):
            check_time()
            waiting[ready] = -1
            counts = lengths.take(ready)
            out = runs(starts.take(ready), counts)
            yield _Layer(ready, counts, out)
            np.subtract.at(waiting, edges.targets.take(out), 1)

    seen = (_exactly_through if exact else _through)(layers(), mass, edges, moving)
    (rest,) = (waiting > 0).nonzero()
    if len(rest):
        numbers = np.cumsum(waiting > 0) - 1
        inner = edges.only(waiting.take(edges.sources) > 0)
        inner = Edges(numbers.take(inner.sources), numbers.take(inner.targets), inner.weights)
        seen[rest] = _with_cycles(seen[rest], inner, moving[rest], leaves[rest], check_time)
    return seen


def _with_cycles(
    mass: Weights, edges: Edges, moving: Weights, leaves: NDArray[np.bool_], check_time: Callable[[], None]
) -> Weights:
    size, ends = len(mass), leaves.copy()
    while not ends.all():
        known = np.count_nonzero(ends)
        ends[edges.sources[ends.take(edges.targets)]] = True
        if np.count_nonzero(ends) == known:
            raise NoWayOut
    if mass.dtype == object:
        return _eliminated(mass, edges, moving, check_time)
    if size <= _MOST_IN_A_MATRIX:
        matrix = -summed(edges.targets * size + edges.sources, edges.weights, size * size).reshape(size, size)
        matrix[np.diag_indices(size)] = moving
        return np.linalg.solve(matrix, mass)
    seen, whole = np.zeros(size), mass.sum()
    # Until what is still moving is lost in the rounding of a float.
    while mass.sum() > whole * 1e-17:
        check_time()
        mass = mass / moving
        seen += mass
        mass = edges.carry(mass, size)
    return seen


def _eliminated(mass: Weights, edges: Edges, moving: Weights, check_time: Callable[[], None]) -> Weights:
    """Gaussian elimination in fractions: each state in turn is bypassed, then visits are filled in."""
    size, mass, moving = len(mass), mass.copy(), moving.copy()
    onward: list[dict[int, Any]] = [{} for _ in range(size)]
    inward: list[dict[int, Any]] = [{} for _ in range(size)]
    for source, target, weight in zip(
        edges.sources.tolist(), edges.targets.tolist(), edges.weights, strict=True
    ):
        onward[source][target] = inward[target][source] = weight
    for state in reversed(range(size)):
        check_time()
        for target, weight in onward[state].items():
            del inward[target][state]
            share = weight / moving[state]
            mass[target] += mass[state] * share
            for source, arriving in inward[state].items():
                if source == target:
                    moving[source] -= arriving * share
                else:
                    onward[source][target] = inward[target][source] = (
                        onward[source].get(target, 0) + arriving * share
                    )
        for source in inward[state]:
            del onward[source][state]
    seen = mass
    for state in range(size):
        seen[state] = (
            mass[state] + sum(seen[source] * weight for source, weight in inward[state].items())
        ) / moving[state]
    return seen
