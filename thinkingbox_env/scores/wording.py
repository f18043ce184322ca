"""A run's figures in words, so that the terminal and a report say the same."""

from collections.abc import Mapping

from thinkingbox_env.records.decision import Decision
from thinkingbox_env.records.usage import USUAL_WRITE_PREMIUM, Tokens
from thinkingbox_env.scores.figures import Figures, Scores
from thinkingbox_env.scores.metrics import Interval

HARNESS_CHECK = "Harness check, not a model score: this agent reads the answers."
NO_FIGURE = "-"
KIND_NAMES = {
    "wrong_value": "wrong value",
    "extra_effect": "extra effect",
    "missing_effect": "missing effect",
    "check": "failed check",
    "rubric": "unmet rubric",
}


def percent(share: float | None, digits: int = 1) -> str:
    """Rounding never turns "nearly all" into 100%, nor "a few" into 0%."""
    if share is None:
        return NO_FIGURE
    step = 10 ** -(digits + 2)
    return f"{min(max(share, step), 1 - step) if 0 < share < 1 else share:.{digits}%}"


def points(difference: float) -> str:
    return f"{'-' if difference < 0 else '+' if difference else ''}{percent(abs(difference))[:-1]}"


def span(interval: Interval | None) -> str:
    return f"{percent(interval[0])[:-1]}-{percent(interval[1])}" if interval else NO_FIGURE


def gap_span(interval: Interval | None) -> str:
    return f"95% interval {' to '.join(map(points, interval))}" if interval else "no interval"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def score_table(summary: Figures) -> tuple[list[str], list[tuple[str, Scores, list[str]]]]:
    """The column heads, then each domain's name, scores and cells. The last row is the whole."""
    k = max(summary.pass_at_k, default=1)
    heads = ["tasks", "pass@1", "95% interval"]
    heads += [f"pass@{k}", f"passed-all-{k}"] if k > 1 else []

    def cells(scores: Scores) -> list[str]:
        row = [f"{scores.tasks:,}", percent(scores.pass_at_1), span(scores.pass_at_1_ci)]
        row += [percent(scores.pass_at_k.get(k)), percent(scores.pass_all_k.get(k))]
        return row[: len(heads)]

    rows: list[tuple[str, Scores]] = list(summary.domains.items())
    rows += [("overall", summary)] if len(rows) != 1 else []
    return heads, [(name, scores, cells(scores)) for name, scores in rows]


def outcomes(summary: Figures) -> str:
    counts = [f"{summary.passed:,} passed", f"{summary.graded - summary.passed:,} failed"]
    counts += [f"{summary.ungraded:,} ungraded"] if summary.ungraded else []
    counts += [counted(summary.agent_errors, "agent error")] if summary.agent_errors else []
    counts += [counted(summary.errors_to_retry, "error")] if summary.errors_to_retry else []
    size = f"{counted(summary.tasks, 'task')}, {counted(summary.episodes, 'episode')}"
    return f"{size}: {', '.join(counts)}."


def incompleteness(summary: Figures) -> list[str]:
    """Why the score is incomplete, with the graded-only figure. Empty if it is complete."""
    if summary.complete:
        return []
    results = summary.graded + summary.agent_errors
    lines = [f"Incomplete: {results:,} of {counted(summary.planned, 'episode')} graded."]
    if 0 < results < summary.episodes:
        lines[0] += f" On those alone, pass@1 is {percent(summary.graded_pass_at_1)}."
    if summary.ungraded:
        lines.append(
            f"{summary.ungraded:,} ungraded, counted as not passed: right state, but no --judge."
        )
    if summary.errors_to_retry:
        lines.append(f"{counted(summary.errors_to_retry, 'error')}, counted as not passed.")
    if summary.never_run:
        lines.append(f"{summary.never_run:,} never run, and in no figure.")
    return lines


def unplayed(summary: Figures) -> list[str]:
    """What a server's clients left out, which is in no figure."""
    counts = {
        "Served tasks that no client played": summary.unplayed_tasks,
        "Resets that took no step, and so are no episodes": summary.unplayed_resets,
    }
    return [f"{what}: {count:,}." for what, count in counts.items() if count]


def user_faults(summary: Figures) -> list[str]:
    """The second figure: the score without the episodes whose user may have left its brief."""
    if (faults := summary.user_faults) is None:
        return []
    lines = ["No episode is flagged for a user that left its brief."]
    if faults.flagged:
        ways = {
            "for an id or amount": faults.by_rule,
            "model-labelled": faults.by_judge,
        }
        how = ", ".join(f"{count:,} {way}" for way, count in ways.items() if count)
        rest = "That leaves no episode to score."
        if faults.unflagged_tasks:
            rest = (
                f"Without them pass@1 is {percent(faults.unflagged_pass_at_1)}, over "
                f"{faults.unflagged_tasks:,} of {counted(summary.tasks, 'task')}."
            )
        lines = [
            f"The simulated user may have left its brief in {faults.flagged:,} of "
            f"{counted(summary.episodes, 'episode')} ({how}), of which {faults.flagged_passed:,} "
            f"passed. {rest} No verdict is changed."
        ]
    if faults.reviewed:
        read = ", ".join(f"{count:,} by {judge}" for judge, count in faults.reviewed.items())
        line = f"Reviewed, of {counted(summary.episodes, 'episode')}: {read}."
        if faults.unsupported:
            line += f" Not flagged, as the user never said what was quoted: {faults.unsupported:,}."
        if faults.review_tokens != Tokens():
            line += f" Tokens: {_tokens(faults.review_tokens)}."
        lines.append(line)
    return lines


def caveats(summary: Figures) -> list[str]:
    """What a reader must know beside the scores, other than that they are incomplete."""
    stopped = [f"Stopped early: {summary.stopped}"] if summary.stopped else []
    decided = decision(summary.decision) if summary.decision else []
    return [*unplayed(summary), *user_faults(summary), *stopped, *decided]


def decision(found: Decision) -> list[str]:
    """The conclusion with what it covers, and then what bears on it."""
    conclusion = {
        "better": "Better than",
        "worse": "Worse than",
        "equal": f"Equal, within {percent(found.margin)[:-1]} points, to",
        "undecided": "Undecided against",
    }[found.conclusion]
    lines = [
        f"{conclusion} {found.baseline} after {counted(found.rounds, 'round')}: "
        f"{points(found.difference)} points of pass@1 ({gap_span(found.interval)}, valid at every "
        f"round). That covers the run's {counted(found.tasks, 'task')}, and no others."
    ]
    if found.unknown_pairs:
        lines.append(
            f"{counted(found.unknown_pairs, 'pair')} with an error, no grade or a second try "
            "counted against each conclusion. In that figure, such an episode has not passed."
        )
    return [*lines, *(f"Against {found.baseline}: {text}" for text in found.warnings)]


def label(name: str | None, metadata: Mapping[str, object]) -> str:
    """What the user calls a run. Empty if nothing."""
    pairs = ", ".join(f"{key}={value}" for key, value in metadata.items())
    return f"{name} ({pairs})" if name and pairs else name or pairs


def replacements(replaced: Mapping[str, int]) -> str:
    """The heading of a run's replaced attempts, whose causes follow it."""
    return f"{counted(sum(replaced.values()), 'attempt')} replaced after an error"


def spending(summary: Figures) -> list[str]:
    lines = [f"Tokens, {role}: {_tokens(used)}." for role, used in summary.tokens_by_role.items()]
    if cost := summary.cost:
        amounts = {"in all": cost.total, "per success": cost.per_success}
        if summary.planned > summary.tasks:
            amounts["per dependable task"] = cost.per_dependable_task
        parts = [f"{money(value)} {name}" for name, value in amounts.items() if value is not None]
        unpriced = f" Not priced: {', '.join(cost.unpriced)}." if cost.unpriced else ""
        lines.append(f"Cost: {', '.join(parts)}.{unpriced}")
        if cost.guessed_write_price:
            lines.append(
                f"Cache writes are taken to cost {USUAL_WRITE_PREMIUM:g} times the input price. "
                "To set theirs, give --price INPUT/OUTPUT/CACHED/WRITTEN."
            )
    return lines


def _tokens(used: Tokens) -> str:
    cached = f" ({used.cached:,} cached)" if used.cached else ""
    text = f"{used.input:,} in{cached}, {used.output:,} out"
    if used.cached or used.cache_written:
        text += f". {percent(used.cache_share)} of the input was read from cache"
    if used.cache_written:
        text += f", and {percent(used.cache_written / used.input)} written to it"
    if used.uncounted_replies:
        text += f". Replies with no counts: {used.uncounted_replies:,}"
    return text


def money(amount: float) -> str:
    return f"{amount:,.2f}" if amount >= 1 else f"{amount:.4f}"
