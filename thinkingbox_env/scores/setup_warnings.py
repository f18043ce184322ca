"""Signs, across a whole run, that its set-up and not its model is at fault."""

from collections import Counter
from collections.abc import Sequence

from thinkingbox_env.records.results import EpisodeSummary
from thinkingbox_env.records.transcript import DONE_MARKER
from thinkingbox_env.records.usage import Tokens
from thinkingbox_env.scores.wording import percent

_CLOSED = ("done", "finished", "user_done")
_UNCLOSED = ("user_limit", "no_user_llm", "step_limit")
# With no user to answer it, one unclosed episode may just have ended on a question.
_FEWEST_UNANSWERED = 3
_LOW_CACHE_SHARE = 0.5
# A first episode has to fill the cache, and providers cache no short prompt.
_FEWEST_EPISODES_TO_CACHE = 2
_FEWEST_TOKENS_AN_EPISODE = 4096


def setup_warnings(episodes: Sequence[EpisodeSummary]) -> dict[str, int]:
    """Message -> the episodes that it is about."""
    return _of_marker(episodes) | _of_cache(episodes) | of_user(episodes)


def of_user(episodes: Sequence[EpisodeSummary]) -> dict[str, int]:
    flagged = [episode for episode in episodes if episode.user_flags]
    if not flagged:
        return {}
    first = min(flagged, key=lambda episode: episode.verdict.passed)
    return {f"{first.user_flags[0]} See {first.task}, repeat {first.repeat}.": len(flagged)}


def _of_marker(episodes: Sequence[EpisodeSummary]) -> dict[str, int]:
    endings = Counter(episode.verdict.finish_reason for episode in episodes)
    unclosed = sum(endings[reason] for reason in _UNCLOSED)
    is_plain = endings["user_limit"] or unclosed >= _FEWEST_UNANSWERED
    if not is_plain or any(endings[reason] for reason in _CLOSED):
        return {}
    message = (
        f"The agent never ended a message with {DONE_MARKER}, so its episodes ran until a limit "
        "or the lack of a user stopped them. Check that the task's instructions reach it, and "
        "that nothing removes the marker or follows it."
    )
    return {message: unclosed}


def _of_cache(episodes: Sequence[EpisodeSummary]) -> dict[str, int]:
    used = [episode.tokens["agent"] for episode in episodes if "agent" in episode.tokens]
    total = sum(used, Tokens())
    if len(used) < _FEWEST_EPISODES_TO_CACHE or total.input < _FEWEST_TOKENS_AN_EPISODE * len(used):
        return {}
    if total.cached >= _LOW_CACHE_SHARE * total.input:
        return {}
    message = (
        f"Only {percent(total.cache_share)} of the agent's input is reported as read from cache, "
        "though most of a run's input repeats. Where tokens are paid for, check that the endpoint "
        "caches prompts."
    )
    return {message: len(used)}
