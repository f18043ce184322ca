"""A run as a table, with one row for each episode."""

from collections.abc import Iterable, Iterator
from typing import Any

from thinkingbox_env.records.manifest import Manifest
from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.records.usage import Tokens, cost_of

COLUMNS = (
    *("task", "domain", "repeat", "seed", "outcome", "passed", "state_passed", "equivalent"),
    *("finish_reason", "steps", "seconds", "input_tokens", "output_tokens", "cached_tokens"),
    *("finding_kinds", "findings", "error", "harness_check", "cache_written_tokens"),
    *("cost", "agent_error", "name", "user_flags", "episode_id"),
)


def columns_of(manifest: Manifest) -> list[str]:
    return [*COLUMNS, *(f"metadata.{key}" for key in manifest.metadata)]


def rows_of(manifest: Manifest, episodes: Iterable[EpisodeSummary]) -> Iterator[dict[str, Any]]:
    labels = {f"metadata.{key}": value for key, value in manifest.metadata.items()}
    for episode in episodes:
        verdict, used = episode.verdict, sum(episode.tokens.values(), Tokens())
        known = {
            **dict(episode),
            **dict(verdict),
            **{f"{name}_tokens": count for name, count in used},
            "passed": verdict.passed,
            "finding_kinds": " ".join(dict.fromkeys(found.kind for found in verdict.findings)),
            "findings": " | ".join(found.message for found in verdict.findings),
            "harness_check": manifest.harness_check,
            "cost": cost_of(episode.tokens, manifest.prices) if manifest.prices else None,
            "name": manifest.name,
            "user_flags": " | ".join(map(str, episode.user_flags)),
        }
        yield {name: known[name] for name in COLUMNS} | labels
