"""What a run holds, wherever it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from thinkingbox_env.evaluation.manifest import Manifest
from thinkingbox_env.evaluation.usage import Role, Tokens
from thinkingbox_env.grading.verdict import Evidence, Verdict
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.transcript import Message, Record

if TYPE_CHECKING:
    from thinkingbox_env.evaluation.summary import Summary


class EpisodeSummary(Record):
    """An episode without its transcript: enough for every score."""

    task: str
    domain: str
    repeat: int
    """Counted from 0."""
    seed: int = 0
    verdict: Verdict
    steps: int = 0
    seconds: float = 0.0
    tokens: dict[Role, Tokens] = {}
    warnings: tuple[str, ...] = ()


class EpisodeResult(EpisodeSummary):
    messages: tuple[Message, ...] = ()
    state: JsonObject | None = None
    """The final state, kept only where grading again could give another verdict."""

    @property
    def evidence(self) -> Evidence | None:
        if self.state is None:
            return None
        reason = self.verdict.finish_reason
        return Evidence(messages=self.messages, state=self.state, finish_reason=reason)

    def _repr_html_(self) -> str:
        from thinkingbox_env.display import episode_html

        return episode_html(self.messages, self.verdict)


class Run(ABC):
    """One result for each task and repeat that has been run."""

    manifest: Manifest

    @abstractmethod
    def summaries(self) -> Iterator[EpisodeSummary]: ...

    @abstractmethod
    def episodes(self) -> Iterator[EpisodeResult]:
        """With transcripts, read one at a time."""

    @abstractmethod
    def episode(self, task: str, repeat: int = 0) -> EpisodeResult | None: ...

    def superseded(self) -> Iterator[EpisodeSummary]:
        """Errored attempts that were run again. They score nothing, but were paid for."""
        return iter(())

    def summary(self) -> "Summary":
        from thinkingbox_env.evaluation.summary import summarise_run

        return summarise_run(self)

    def __repr__(self) -> str:
        from thinkingbox_env.evaluation.wording import outcomes

        return f"<Run of {outcomes(self.summary()).removesuffix('.')}>"

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
