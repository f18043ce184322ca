"""A run's headline figures."""

from collections import Counter

import numpy as np

from thinkingbox_env.evaluation import metrics
from thinkingbox_env.evaluation.results import Run
from thinkingbox_env.evaluation.usage import Tokens
from thinkingbox_env.transcript import Record


class Summary(Record):
    tasks: int
    episodes: int
    planned: int
    passed: int
    errors: int
    ungraded: int
    state_passed: int
    pass_at_1: float | None
    pass_at_k: dict[int, float]
    pass_all_k: dict[int, float]
    pass_power_k: dict[int, float]
    tokens: Tokens
    findings: dict[str, int]
    """Kind and place -> the episodes that have such a finding, commonest first."""
    error_messages: dict[str, int]
    warnings: dict[str, int]
    harness_check: bool
    departures: list[str]
    stopped: str | None


def summarise_run(run: Run) -> Summary:
    episodes = list(run.summaries())
    verdicts = [episode.verdict for episode in episodes]
    attempted = Counter(episode.task for episode in episodes)
    passed = Counter(episode.task for episode in episodes if episode.verdict.passed)
    attempts = np.array(list(attempted.values()), dtype=np.int64)
    passes = np.array([passed[task] for task in attempted], dtype=np.int64)
    ks = range(1, min(attempted.values(), default=0) + 1)
    outcomes = Counter(verdict.outcome for verdict in verdicts)
    places = Counter(
        place
        for verdict in verdicts
        for place in dict.fromkeys(
            f"{found.kind} {'.'.join(filter(None, [found.table, found.field]))}".strip()
            for found in verdict.findings
        )
    )
    paid = (*episodes, *run.superseded())
    return Summary(
        tasks=len(attempted),
        episodes=len(episodes),
        planned=len(run.manifest.tasks) * run.manifest.repeat,
        passed=outcomes["pass"],
        errors=outcomes["error"],
        ungraded=outcomes["ungraded"],
        state_passed=sum(verdict.state_passed for verdict in verdicts),
        pass_at_1=metrics.pass_all_k(passes, attempts, 1) if episodes else None,
        pass_at_k={k: metrics.pass_at_k(passes, attempts, k) for k in ks},
        pass_all_k={k: metrics.pass_all_k(passes, attempts, k) for k in ks},
        pass_power_k={k: metrics.pass_power_k(passes, attempts, k) for k in ks},
        tokens=sum((used for episode in paid for used in episode.tokens.values()), Tokens()),
        findings=dict(places.most_common()),
        error_messages=dict(Counter(v.error for v in verdicts if v.error).most_common()),
        warnings=dict(Counter(text for episode in episodes for text in episode.warnings)),
        harness_check=run.manifest.harness_check,
        departures=run.manifest.departures,
        stopped=run.manifest.stopped,
    )
