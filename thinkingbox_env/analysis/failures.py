"""What a run's failures have in common. These are observations, not causes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from thinkingbox_env.records.causes import CauseKind, causes_of
from thinkingbox_env.records.naming import looks_read_only
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.transcript import Frozen, Message, ToolCall, calls_with_results
from thinkingbox_env.records.verdict import FindingKind, Outcome, Verdict
from thinkingbox_env.scores.findings import place_of
from thinkingbox_env.scores.wording import KIND_NAMES

_EQUIVALENT = "equivalent"
_STAGES = {
    "clean_ending": "closed without a question",
    "wrote": "and made a write",
    "no_last_error": "and the last call gave no error",
}
_LEADS = {
    "wrong_change": "a call that made a wrong change",
    "broke_check": "a call that broke a check",
    "undone": "a step left undone",
    "failed_try": "a required call that did not succeed",
    "unknown": "nothing: no one call or step is known",
    "untraced": "nothing: imported, or stored by release 0.1.0",
    "guess": "nothing: release 0.1.0 stored only a guess",
}


class Head(NamedTuple):
    """One list of counts."""

    field: str
    """Where `FailureAnalysis` keeps it."""
    title: str
    meaning: str
    labels: Mapping[str, str] = {}

    def label(self, value: str) -> str:
        return self.labels.get(value, value)


HEADS = {
    "kind": Head(
        "kinds",
        "What was found",
        "How the episode differs from what its task requires.",
        KIND_NAMES | {_EQUIVALENT: "equivalent to the expected state"},
    ),
    "traced": Head("traced", "Traced to", "A call or a step is named only if it is known.", _LEADS),
    "finished": Head(
        "looked_finished",
        "Looked finished",
        "Failures that a transcript would not give away. Each line narrows the one above. "
        "Where writes are not recorded, one is guessed from the tool's name.",
        _STAGES,
    ),
    "table": Head("tables", "Tables", "Where a finding lies."),
    "field": Head("fields", "Fields", "Those that ended with a wrong value."),
    "wrong_tool": Head(
        "writing_tools", "Tools behind wrong changes", "A call of it is known to have made one."
    ),
    "skipped": Head(
        "skipped_steps", "Steps left undone", "The reference calls it, and no call did that work."
    ),
    "broke_check": Head(
        "check_breaking_tools",
        "Tools that broke a check",
        "A call of it was forbidden, out of order, or not as required.",
    ),
    "tool_error": Head("erroring_tools", "Tools that gave errors", "Injected faults aside."),
    "fault": Head("faults", "Injected faults", "The episode met one, which need not be the cause."),
}


class Funnel(Frozen):
    """Failures that looked finished. Each stage counts those that also met the earlier ones."""

    clean_ending: int
    """The agent ended the episode itself, with <DONE> or by finishing, and asked nothing."""
    wrote: int
    no_last_error: int


class FailureAnalysis(Frozen):
    """Counts of failed episodes. One episode may be counted under several keys."""

    failed: int
    kinds: dict[FindingKind, int]
    looked_finished: Funnel
    equivalent: int
    """The state check failed, although the records are equivalent to the expected ones."""
    tables: dict[str, int]
    fields: dict[str, int]
    writing_tools: dict[str, int]
    """Tools that are known to have made a wrong change."""
    erroring_tools: dict[str, int]
    """Tools that answered with an error, other than by an injected fault."""
    flaky: list[str]
    """Tasks that both passed and failed."""
    never_solved: list[str]
    """Tasks that failed, and have no episode that passed or still awaits a judge."""
    traced: dict[str, int] = {}
    """What the findings lead to: a kind of call, a step, or the reason why nothing is known."""
    skipped_steps: dict[str, int] = {}
    """The tools of the reference's steps that were left undone."""
    check_breaking_tools: dict[str, int] = {}
    faults: dict[str, int] = {}
    """Kinds of injected fault that were met."""

    def by_head(self) -> dict[str, dict[str, int]]:
        """A key of `HEADS` -> value -> failed episodes, for each head that has something to say."""
        equivalent = {_EQUIVALENT: self.equivalent} if self.equivalent else {}
        counts = {name: dict(getattr(self, head.field)) for name, head in HEADS.items()}
        counts["kind"] |= equivalent
        return {name: found for name, found in counts.items() if found and self.failed}

    def lists(self) -> dict[str, Mapping[str, int]]:
        """The same, by title and label."""
        return {
            HEADS[name].title: {HEADS[name].label(value): count for value, count in found.items()}
            for name, found in self.by_head().items()
        }


def analyse_failures(episodes: Iterable[EpisodeResult]) -> FailureAnalysis:
    """Reads `run.episodes()` once, keeping no transcript."""
    outcomes: defaultdict[str, set[Outcome]] = defaultdict(set)
    counts: dict[str, Counter[str]] = {name: Counter() for name in HEADS}
    failed = 0
    for episode in episodes:
        verdict = episode.verdict
        outcomes[episode.task].add("fail" if verdict.agent_error else verdict.outcome)
        failed += verdict.outcome == "fail"
        for name, values in observe(episode).items():
            counts[name].update(values)
    failing = sorted(task for task, seen in outcomes.items() if "fail" in seen)
    equivalent = counts["kind"].pop(_EQUIVALENT, 0)
    lists: dict[str, Any] = {head.field: _ranked(counts[name]) for name, head in HEADS.items()}
    lists["looked_finished"] = Funnel(**{stage: counts["finished"][stage] for stage in _STAGES})
    return FailureAnalysis(
        failed=failed,
        equivalent=equivalent,
        flaky=[task for task in failing if "pass" in outcomes[task]],
        never_solved=[task for task in failing if outcomes[task] <= {"fail", "error"}],
        **lists,
    )


def observe(episode: EpisodeResult) -> Mapping[str, Set[str]]:
    """A key of `HEADS` -> the values under which the episode counts. Empty unless it failed."""
    verdict = episode.verdict
    if verdict.outcome != "fail":
        return {}
    messages = [message for message in episode.messages if not message.from_history]
    calls = calls_with_results(messages)
    causes = causes_of(verdict.findings, messages, episode.was_traced)
    in_tables = [finding for finding in verdict.findings if finding.table]
    kinds: set[str] = {finding.kind for finding in verdict.findings}

    def tools_that(kind: CauseKind) -> set[str]:
        return {cause.call.name for cause in causes if cause.call and cause.kind == kind}

    return {
        "kind": kinds | {_EQUIVALENT} if _only_the_hash_differs(verdict) else kinds,
        "traced": {cause.kind for cause in causes if cause.kind != "plain"},
        "finished": set(list(_STAGES)[: _stages_met(verdict, messages, calls)]),
        "table": {str(finding.table) for finding in in_tables},
        "field": {place_of(finding) for finding in in_tables if finding.field},
        "wrong_tool": tools_that("wrong_change"),
        "skipped": {cause.step_call["name"] for cause in causes if cause.step_call},
        "broke_check": tools_that("broke_check"),
        "tool_error": {
            call.name or "(no name)" for call, got in calls if got.tool_error and not got.fault
        },
        "fault": {result.fault for _, result in calls if result.fault},
    }


def _only_the_hash_differs(verdict: Verdict) -> bool:
    """Right records that come with a broken check have the expected hash, and do not count."""
    broke_check = bool(verdict.findings) and verdict.state_hash == verdict.expected_hash
    return verdict.equivalent and not verdict.state_passed and not broke_check


def _stages_met(
    verdict: Verdict, messages: Sequence[Message], calls: Sequence[tuple[ToolCall, Message]]
) -> int:
    last = next((m for m in reversed(messages) if m.role == "assistant" and not m.direct), None)
    if last is None or "?" in last.content:
        return 0
    # An agent with its own loop finishes by returning, and a user may leave content.
    if not (last.says_done or verdict.finish_reason in ("finished", "user_done")):
        return 0
    if not any(_wrote(call, result) for call, result in calls):
        return 1
    return 2 if calls[-1][1].tool_error else 3


def _wrote(call: ToolCall, result: Message) -> bool:
    if result.changes is not None:
        return bool(result.changes)
    return not result.tool_error and not looks_read_only(call.name)


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
