"""What the agent sees."""

from typing import Any


class Observation(dict[str, Any]):
    """`{"messages": [...], "tools": [...]}` in Chat Completions form. A plain dict in all else."""
