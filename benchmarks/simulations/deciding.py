"""What `--until-decided` concludes on 507 tasks in at most 20 rounds, and how soon."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.simulations.agents import lowered, play, reshuffled, spread
from thinkingbox_env.scores import sequential

TASKS, ROUNDS = 507, 20


class Case(NamedTuple):
    agent: Callable[[np.random.Generator, np.ndarray], np.ndarray]
    """Its rates, from the baseline's."""
    baseline: Callable[[np.random.Generator, int], np.ndarray] = spread
    lost_failures: float = 0
    """The share of the agent's failures that end in an outage instead."""


class Measured(NamedTuple):
    shares: dict[str, float]
    median_rounds: float


CASES = {
    "the same": Case(lambda _, rates: rates),
    "equal, good at other tasks": Case(lambda chance, rates: reshuffled(chance, rates, 0.5)),
    "the same, every task a coin toss": Case(lambda _, rates: rates, lambda _, n: np.full(n, 0.5)),
    "the same, a fifth of its failures lost": Case(lambda _, rates: rates, lost_failures=0.2),
    "3 points worse": Case(lambda _, rates: lowered(rates, 0.03)),
    "5 points worse": Case(lambda _, rates: lowered(rates, 0.05)),
    "5 points better": Case(lambda _, rates: 1 - lowered(1 - rates, 0.05)),
    "5 points worse, rates even from 0 to 1": Case(
        lambda _, rates: lowered(rates, 0.05), lambda chance, n: chance.random(n)
    ),
    "10 points worse": Case(lambda _, rates: lowered(rates, 0.1)),
}


def measure(case: Case, trials: int, margin: float = sequential.DEFAULT_MARGIN) -> Measured:
    chance = np.random.default_rng(0)
    conclusions, lengths = Counter(), []
    for _ in range(trials):
        rates = case.baseline(chance, TASKS)
        baseline, run = (1.0 * play(chance, p, ROUNDS) for p in (rates, case.agent(chance, rates)))
        run[(run == 0) & (chance.random(run.shape) < case.lost_failures)] = np.nan
        for rounds in range(1, ROUNDS + 1):
            found = sequential.look(baseline[:, :rounds], run[:, :rounds], margin).conclusion
            if found != "undecided":
                break
        conclusions[found] += 1
        lengths.append(rounds)
    kinds = ("better", "worse", "equal", "undecided")
    return Measured({kind: conclusions[kind] / trials for kind in kinds}, np.median(lengths))


def table(trials: int) -> Iterator[list[str]]:
    yield ["The agent is", "Better", "Worse", "Equal", "Undecided", "Median rounds"]
    for name, case in CASES.items():
        shares, rounds = measure(case, trials)
        yield [name, *(f"{share:.1%}" for share in shares.values()), f"{rounds:g}"]
