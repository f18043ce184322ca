"""The head of the report: its figures, each with what it is or why it is missing, and faults."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from thinkingbox_adapters.report.facets import MET_FAULT, NO_FAULT, Tag, address
from thinkingbox_env.analysis.failures import FailureAnalysis
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.presentation import FAULT_MEANINGS
from thinkingbox_env.scores.summary import Summary
from thinkingbox_env.scores.wording import NO_FIGURE, counted, money, percent, span


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str
    link: str = ""


class FaultCount(NamedTuple):
    meaning: str
    episodes: int
    failures: int


class Faults(NamedTuple):
    source: str
    any: FaultCount
    kinds: dict[str, FaultCount]


def figures(summary: Summary, failures: FailureAnalysis) -> Iterator[Figure]:
    yield from _scores(summary)
    if failures.failed:
        count = failures.looked_finished.no_last_error
        meaning = (
            f"In {count:,} of {counted(failures.failed, 'failed episode')} the agent wrote, got no "
            "error from its last call, and closed without a question."
        )
        link = address(outcome="fail", finished="no_last_error") if count else ""
        yield Figure("looked finished", percent(count / failures.failed), meaning, link)
    else:
        yield Figure("looked finished", NO_FIGURE, "A share of failures, and no episode failed.")
    yield Figure("cost per success", *_cost(summary))


def gaps_in_domains(summary: Summary) -> Iterator[str]:
    """Why cells of the table of domains are empty."""
    scored = [each for each in summary.domains.values() if each.episodes]
    if len(scored) < len(summary.domains):
        yield "A domain in which no episode was run has no scores."
    if any(each.pass_at_1_ci is None for each in scored):
        yield "A domain with a single task has no interval, which is taken over tasks."


def faults_in(manifest: Manifest, counts: Counter[tuple[Tag, str]]) -> Faults | None:
    """None if none was asked for or met. A task's own faults are known only once they are met."""

    def count(value: str) -> FaultCount:
        met = {outcome: n for (tag, outcome), n in counts.items() if tag[:2] == ("fault", value)}
        return FaultCount(FAULT_MEANINGS.get(value, ""), sum(met.values()), met.get("fail", 0))

    plan = manifest.settings.get("faults") or {}
    rates = {kind: rate for kind, rate in plan.get("rates", {}).items() if rate}
    tags = {tag for tag, _ in counts} - {MET_FAULT, NO_FAULT}
    seen = {tag.value for tag in tags if tag.facet == "fault"}
    if not (rates or seen):
        return None
    if rates:
        tools = "" if plan.get("tools", "*") == "*" else f" of {plan['tools']}"
        source = f"The run gave each call{tools} a {percent(sum(rates.values()))} chance of one."
        source += " The tasks' own files ask for others." * bool(seen - rates.keys())
    else:
        source = "The tasks' own files ask for them." if manifest.settings else ""
    by_kind = {kind: count(kind) for kind in sorted({*rates, *seen})}
    return Faults(source, count(MET_FAULT.value), by_kind)


def _scores(summary: Summary) -> Iterator[Figure]:
    mark, k = "" if summary.complete else " *", max(summary.pass_at_k, default=1)
    if summary.pass_at_1 is None:
        yield Figure("pass@1", NO_FIGURE, "No episode was run.")
        return
    mean = f"a mean over {counted(summary.tasks, 'task')}"
    interval = "A single task gives no interval."
    if summary.pass_at_1_ci:
        interval = f"95% interval {span(summary.pass_at_1_ci)}."
    meaning = f"{interval} The chance that one try passes, as {mean}."
    yield Figure(f"pass@1{mark}", percent(summary.pass_at_1), meaning)
    if k == 1:
        why = "It needs at least two episodes of every task (--repeat), and so does pass@k."
        yield Figure("passed-all-k", NO_FIGURE, why)
        return
    meaning = f"The chance that at least one of {k} tries passes, as {mean}."
    yield Figure(f"pass@{k}{mark}", percent(summary.pass_at_k[k]), meaning)
    meaning = f"The chance that every one of {k} tries passes, as {mean}."
    yield Figure(f"passed-all-{k}{mark}", percent(summary.pass_all_k[k]), meaning)


def _cost(summary: Summary) -> tuple[str, str]:
    if not summary.tokens_by_role:
        return NO_FIGURE, "No tokens were counted."
    if summary.cost is None:
        return NO_FIGURE, "The tokens have no price. Give tbenv report one with --price."
    if summary.cost.per_success is None:
        return NO_FIGURE, "No episode passed."
    meaning = "What a round of the tasks costs, divided by its passes, in the currency of --price."
    unpriced = f" Not priced: {', '.join(summary.cost.unpriced)}." if summary.cost.unpriced else ""
    return money(summary.cost.per_success), meaning + unpriced
