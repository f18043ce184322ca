"""What a tool's name suggests, for backends that do not say which tools write."""

import re

_READING_VERBS = frozenset(
    {"calculate", "check", "find", "get", "list", "lookup", "read", "search", "validate", "verify"}
)


def words_of(tool_name: str) -> list[str]:
    """The same for `get_order`, `get-order` and `getOrder`."""
    return [word.lower() for word in re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", tool_name)]


def looks_read_only(tool_name: str) -> bool:
    return not _READING_VERBS.isdisjoint(words_of(tool_name))
