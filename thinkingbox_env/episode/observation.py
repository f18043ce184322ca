"""What the agent sees."""

from typing import Any


class Observation(dict[str, Any]):
    """`{"messages": [...], "tools": [...]}` in Chat Completions form. A plain dict in all else."""

    def _repr_html_(self) -> str:
        from thinkingbox_env.display import observation_html

        return observation_html(self)
