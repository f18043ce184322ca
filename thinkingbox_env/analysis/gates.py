"""Checks for CI. Each gives the reason why it is missed, or None. Doubt is a miss."""

from thinkingbox_env.analysis.comparison import Comparison
from thinkingbox_env.scores.summary import Summary
from thinkingbox_env.scores.wording import counted, percent, points


def missed_threshold(summary: Summary, threshold: float) -> str | None:
    if reason := _unfinished(summary, may_be_decided=True) or _errors(summary):
        return f"the run {reason}."
    if summary.pass_at_1 is not None and summary.pass_at_1 >= threshold:
        return None
    return f"pass@1 is {percent(summary.pass_at_1, 2)}, under {percent(threshold, 2)}."


def missed_comparison(comparison: Comparison, a: Summary, b: Summary) -> str | None:
    if comparison.difference is None:
        return "the runs have no graded episode in common."
    # With too few tasks for the test, the gate could otherwise never be missed.
    any_drop = comparison.has_too_few_tasks and comparison.difference < 0
    gap = f"at {points(comparison.difference)} points"
    if comparison.conclusion == "worse":
        return f"B is worse than A, {gap}."
    if any_drop:
        return f"B scores lower than A, {gap}, and with too few tasks to tell, any drop counts."
    # Errors in B might hide a regression. Those in the baseline only leave fewer pairs.
    gaps = [_unfinished(run, may_be_decided=comparison.decision is not None) for run in (a, b)]
    for name, reason in (("A", gaps[0]), ("B", gaps[1] or _errors(b))):
        if reason:
            return f"no regression shows, but {name} {reason}."
    return None


def _unfinished(summary: Summary, may_be_decided: bool) -> str | None:
    if may_be_decided and summary.stopped_once_decided:
        return None
    if summary.never_run:
        return f"is unfinished, with {counted(summary.never_run, 'episode')} never run"
    return "stopped early" if summary.stopped else None


def _errors(summary: Summary) -> str | None:
    errors = summary.errors_to_retry
    return f"has {counted(errors, 'error')} that the agent did not cause" if errors else None
