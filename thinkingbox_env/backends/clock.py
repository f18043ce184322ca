"""The time at which a backend runs."""

from datetime import UTC, datetime

from thinkingbox_env.errors import UsageError


def pinned_time(clock: str | None, stated: datetime | None) -> datetime | None:
    """The moment that the `clock` option asks for; None means the real clock."""
    if clock in (None, "task"):
        return stated
    if clock == "real":
        return None
    try:
        moment = datetime.fromisoformat(clock)
    except (TypeError, ValueError):
        raise UsageError(
            f"clock must be 'task', 'real' or a time such as 2025-10-01T13:00Z, not {clock!r}."
        ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
