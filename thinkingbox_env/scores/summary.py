"""A run's headline figures. None of them needs a transcript."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from thinkingbox_env.records import markup
from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.records.usage import ROLES, Price, Role, Tokens, cost_of
from thinkingbox_env.records.verdict import Verdict
from thinkingbox_env.scores import metrics, wording
from thinkingbox_env.scores.figures import Cost, Figures, Scores, UserFaults
from thinkingbox_env.scores.findings import group_findings
from thinkingbox_env.scores.setup_warnings import setup_warnings

_MOST_FINDINGS = 5


class Summary(Figures):
    def _repr_html_(self) -> str:
        heads, scores = wording.score_table(self)
        findings = [
            (group.episodes, f"{wording.KIND_NAMES[group.kind]} {group.place}", group.example)
            for group in self.findings[:_MOST_FINDINGS]
        ]
        more = len(self.findings) - len(findings)
        labelled = [(name + " *" * (not each.complete), *cells) for name, each, cells in scores]
        notes = [
            *("* " * (not at) + line for at, line in enumerate(wording.incompleteness(self))),
            *wording.caveats(self),
            *(f"Error in {count:,}: {text}" for text, count in self.error_messages.items()),
            *([f"{wording.replacements(self.replaced)}."] if self.replaced else []),
            *(f"Replaced {count:,}: {text}" for text, count in self.replaced.items()),
            *(f"Warning in {count:,}: {text}" for text, count in self.warnings.items()),
            *wording.spending(self),
            *(f"Departure from the published protocol: {text}" for text in self.departures),
        ]
        return markup.block(
            markup.line(wording.HARNESS_CHECK, "b") if self.harness_check else "",
            markup.line(title, "b") if (title := wording.label(self.name, self.metadata)) else "",
            markup.line(wording.outcomes(self)),
            markup.table(labelled, ["domain", *heads]),
            *map(markup.line, notes),
            markup.table(findings, ["episodes", "commonest findings", "example"]),
            markup.line(f"and {more:,} more, in .findings") if more else "",
        )


def summarise(
    manifest: Manifest, episodes: Sequence[EpisodeSummary], replaced: Sequence[EpisodeSummary]
) -> Summary:
    paid = [*episodes, *replaced]
    tokens = _tokens_by_role(paid)
    sizes = Counter(entry.domain for entry in manifest.tasks.values())
    planned = Counter({domain: size * manifest.repeat for domain, size in sizes.items()})
    unplayed = 0
    if manifest.served:
        planned = Counter(episode.domain for episode in episodes)
        unplayed = len(manifest.tasks.keys() - {episode.task for episode in episodes})
    errors = Counter(episode.verdict.error for episode in episodes if episode.verdict.error)
    warnings = Counter(text for episode in episodes for text in episode.warnings)
    warnings.update(setup_warnings(episodes))
    return Summary(
        **dict(_score(episodes, planned.total())),
        agent=(manifest.settings.get("agent") or {}).get("name"),
        name=manifest.name,
        metadata=manifest.metadata,
        domains={
            domain: _score([e for e in episodes if e.domain == domain], size)
            for domain, size in sorted(planned.items())
        },
        tokens=sum(tokens.values(), Tokens()),
        tokens_by_role=tokens,
        cache_share=tokens.get("agent", Tokens()).cache_share,
        cost=_cost(episodes, paid, manifest.prices, manifest.repeat),
        findings=group_findings(episodes),
        error_messages=dict(errors.most_common()),
        replaced=replaced_attempts(replaced),
        warnings=dict(warnings.most_common()),
        user_faults=user_faults_in(episodes),
        harness_check=manifest.harness_check,
        departures=all_departures(manifest, episodes),
        stopped=manifest.stopped,
        decision=manifest.decision,
        unplayed_tasks=unplayed,
        unplayed_resets=manifest.unplayed_resets,
    )


def all_departures(manifest: Manifest, episodes: Iterable[EpisodeSummary]) -> list[str]:
    """Those known before the run, then those that its endpoints brought about."""
    met = {sentence for episode in episodes for sentence in episode.departures}
    return [*manifest.departures, *sorted(met.difference(manifest.departures))]


def replaced_attempts(attempts: Iterable[EpisodeSummary]) -> dict[str, int]:
    return dict(Counter(_cause(each.verdict) for each in attempts).most_common())


def _cause(verdict: Verdict) -> str:
    return f"{verdict.error} (the agent's own)" if verdict.agent_error else str(verdict.error)


def _score(episodes: Sequence[EpisodeSummary], planned: int) -> Scores:
    outcomes = Counter(episode.verdict.outcome for episode in episodes)
    graded = [episode for episode in episodes if episode.verdict.is_result]
    passes, attempts = _tally(episodes)
    ks = range(1, min(attempts.tolist(), default=0) + 1)
    at_k, all_k, power_k = (
        {k: metrics.rounded(estimate(passes, attempts, k)) for k in ks}
        for estimate in (metrics.pass_at_k, metrics.pass_all_k, metrics.pass_power_k)
    )
    return Scores(
        tasks=len(attempts),
        episodes=len(episodes),
        planned=planned,
        never_run=planned - len(episodes),
        passed=outcomes["pass"],
        errors=outcomes["error"],
        agent_errors=sum(episode.verdict.agent_error for episode in episodes),
        ungraded=outcomes["ungraded"],
        graded=outcomes["pass"] + outcomes["fail"],
        state_passed=sum(episode.verdict.state_passed for episode in episodes),
        complete=0 < len(graded) == planned,
        pass_at_1=at_k.get(1),
        pass_at_1_ci=metrics.mean_interval(passes / attempts),
        graded_pass_at_1=metrics.rounded(metrics.pass_at_k(*_tally(graded), 1)) if graded else None,
        pass_at_k=at_k,
        pass_all_k=all_k,
        pass_power_k=power_k,
    )


def user_faults_in(episodes: Sequence[EpisodeSummary]) -> UserFaults | None:
    flagged = [episode for episode in episodes if episode.user_flags]
    reviews = [episode.review for episode in episodes if episode.review]
    if not flagged and not reviews:
        return None
    passes, attempts = _tally([episode for episode in episodes if not episode.user_flags])
    score = metrics.rounded(metrics.pass_at_k(passes, attempts, 1)) if len(attempts) else None
    return UserFaults(
        flagged=len(flagged),
        flagged_passed=sum(episode.verdict.passed for episode in flagged),
        by_rule=sum(any(not flag.judge for flag in each.user_flags) for each in flagged),
        by_judge=sum(any(flag.judge for flag in each.user_flags) for each in flagged),
        reviewed=dict(Counter(review.judge for review in reviews)),
        unsupported=sum(review.unsupported for review in reviews),
        review_tokens=sum((review.tokens for review in reviews), Tokens()),
        unflagged_pass_at_1=score,
        unflagged_tasks=len(attempts),
    )


def _tally(episodes: Sequence[EpisodeSummary]) -> tuple[metrics.Counts, metrics.Counts]:
    attempts = Counter(episode.task for episode in episodes)
    passes = Counter(episode.task for episode in episodes if episode.verdict.passed)
    return (
        np.array([passes[task] for task in attempts], dtype=np.int64),
        np.array(list(attempts.values()), dtype=np.int64),
    )


def _tokens_by_role(episodes: Iterable[EpisodeSummary]) -> dict[Role, Tokens]:
    used: defaultdict[Role, Tokens] = defaultdict(Tokens)
    for episode in episodes:
        for role, tokens in episode.tokens.items():
            used[role] += tokens
    return {role: used[role] for role in ROLES if used[role] != Tokens()}


def _cost(
    episodes: Sequence[EpisodeSummary],
    paid: Sequence[EpisodeSummary],
    prices: Mapping[Role, Price],
    repeat: int,
) -> Cost | None:
    tokens = _tokens_by_role(paid)
    if prices.keys().isdisjoint(tokens):
        return None
    tried = Counter(episode.task for episode in episodes)
    one_round = sum(cost_of(each.tokens, prices) / max(tried[each.task], 1) for each in paid)
    passes, attempts = _tally(episodes)
    expected_passes, dependable = float((passes / attempts).sum()), int((passes == repeat).sum())
    total = cost_of(tokens, prices)
    return Cost(
        total=total,
        per_success=one_round / expected_passes if expected_passes else None,
        per_dependable_task=total / dependable if dependable else None,
        unpriced=[role for role in tokens if role not in prices],
        guessed_write_price=any(
            tokens[role].cache_written and prices[role].cache_written is None
            for role in tokens.keys() & prices.keys()
        ),
    )
