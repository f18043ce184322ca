"""How often `compare` parts equal agents, and whether its advice on repeats comes true."""

from collections.abc import Iterator
from math import ceil
from types import SimpleNamespace

import numpy as np

import thinkingbox_env as tbe
from benchmarks.simulations.agents import lowered, play, spread
from thinkingbox_env.analysis.outlook import outlook
from thinkingbox_env.records.manifest import Manifest, TaskEntry
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.scores import metrics


class SimulatedRun(tbe.Run):
    def __init__(self, passes: np.ndarray) -> None:
        verdicts = [tbe.Verdict(outcome=each, finish_reason="done") for each in ("fail", "pass")]
        tasks = {f"d/{number}": TaskEntry(domain="d") for number in range(len(passes))}
        self.manifest = Manifest(tasks=tasks, repeat=passes.shape[1])
        self._episodes = [
            EpisodeSummary(task=f"d/{task}", domain="d", repeat=repeat, verdict=verdicts[passed])
            for (task, repeat), passed in np.ndenumerate(passes)
        ]

    def summaries(self) -> Iterator[EpisodeSummary]:
        return iter(self._episodes)

    def episodes(self) -> Iterator:
        return iter(())

    def episode(self, task: str, repeat: int = 0) -> None:
        return None


def parted(runs: int, tasks: int, repeats: int, trials: int, gap: float = 0) -> float:
    """How often any run is called worse than the best. The last is truly worse by `gap`."""
    chance = np.random.default_rng([runs, tasks])
    found = 0
    for _ in range(trials):
        rates = spread(chance, tasks)
        agents = [*[rates] * (runs - 1), lowered(rates, gap)]
        result = tbe.compare(*(SimulatedRun(play(chance, each, repeats)) for each in agents))
        found += len(result.tied_with_best) < runs - 1
    return found / trials


def follow_advice(tasks: int, repeats: int, gap: float, trials: int) -> SimpleNamespace:
    """Among unclear results: how many name a number of repeats, and how many of those settle."""
    chance = np.random.default_rng([tasks, repeats])
    unclear, settled = 0, []
    for _ in range(trials):
        rates = spread(chance, tasks)
        moves = play(chance, lowered(rates, gap), 100) - play(chance, rates, 100)
        seen = moves[:, :repeats]
        if metrics.sign_flip_p_value(seen.mean(axis=1)) < metrics.LEVEL:
            continue
        unclear += 1
        counts = (seen > 0).sum(axis=1), (seen < 0).sum(axis=1), np.full(tasks, repeats)
        if more := outlook(*counts, metrics.LEVEL).more_repeats:
            later = moves[:, : repeats + more].mean(axis=1)
            settled.append(metrics.sign_flip_p_value(later) < metrics.LEVEL)
    return SimpleNamespace(advised=len(settled) / unclear, settled=np.mean(settled))


def table(trials: int) -> Iterator[list[str]]:
    """With a quarter of the trials, as each makes whole runs."""
    yield ["Runs", "Tasks x repeats", "Equal agents parted", "Parted, if one is 5 points worse"]
    for runs, tasks, repeats in ((2, 507, 2), (4, 507, 2), (4, 30, 5), (8, 100, 2)):
        shares = (parted(runs, tasks, repeats, ceil(trials / 4), gap) for gap in (0, 0.05))
        yield [str(runs), f"{tasks} x {repeats}", *(f"{share:.1%}" for share in shares)]


def paired_table(trials: int) -> Iterator[list[str]]:
    """The test of two runs alone is quick, so it gets ten times the trials."""
    yield ["Tasks x repeats", "Equal agents called different"]
    for repeats in (1, 2, 5):
        chance, alarms = np.random.default_rng(repeats), 0
        for _ in range(10 * trials):
            a, b = chance.binomial(repeats, spread(chance, 507), (2, 507))
            alarms += metrics.sign_flip_p_value((b - a) / repeats) < metrics.LEVEL
        yield [f"507 x {repeats}", f"{alarms / (10 * trials):.1%}"]


def advice_table(trials: int) -> Iterator[list[str]]:
    yield ["Tasks x repeats", "True gap", "Unclear results given a number", "Settled by it"]
    for tasks, repeats, gap in ((507, 1, 0.03), (507, 3, 0.02), (145, 3, 0.05), (30, 5, 0.1)):
        found = follow_advice(tasks, repeats, gap, trials)
        yield [f"{tasks} x {repeats}", f"{gap:.0%}", f"{found.advised:.0%}", f"{found.settled:.0%}"]
