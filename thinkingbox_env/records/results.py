"""What is kept of an episode."""

from datetime import datetime

from thinkingbox_env.errors import UsageError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.records.presentation import transcript_html
from thinkingbox_env.records.transcript import Frozen, Message
from thinkingbox_env.records.usage import Role, Tokens
from thinkingbox_env.records.user_flags import Review, UserFlag, with_flags
from thinkingbox_env.records.verdict import Evidence, Verdict


class EpisodeSummary(Frozen):
    """An episode without its transcript: enough for every score."""

    task: str
    domain: str
    repeat: int
    """Counted from 0."""
    episode_id: str | None = None
    """For a served episode, the name that its client knows it by."""
    seed: int = 0
    fault_seed: int | None = None
    """It picked the injected faults. Format 1 did not keep it."""
    now: datetime | None = None
    """The tools' time, where the task tells it."""
    verdict: Verdict
    steps: int = 0
    seconds: float = 0.0
    tokens: dict[Role, Tokens] = {}
    warnings: tuple[str, ...] = ()
    departures: tuple[str, ...] = ()
    """How its requests had to differ from those of its dataset's published protocol."""
    user_flags: tuple[UserFlag, ...] = ()
    review: Review | None = None

    @property
    def was_traced(self) -> bool:
        """Grading looked for the calls behind its findings. Imports and format 1 had none of it."""
        return self.fault_seed is not None

    def stands(self, retry_agent_errors: bool = False) -> bool:
        """Whether a resumed run keeps it, rather than playing it again."""
        verdict = self.verdict
        return verdict.outcome != "error" or (verdict.agent_error and not retry_agent_errors)


class EpisodeResult(EpisodeSummary):
    """An episode, whole: enough to read it, to judge it again and to play it again."""

    messages: tuple[Message, ...] = ()
    actions: tuple[JsonObject, ...] | None = None
    """As `step` takes them. Format 1 and imported results have only the messages."""
    agent_log: str = ""
    """The end of a command's standard error."""
    state: JsonObject | None = None
    """The final state, kept only where grading again could give another verdict."""

    @property
    def evidence(self) -> Evidence | None:
        if self.state is None:
            return None
        reason = self.verdict.finish_reason
        return Evidence(messages=self.messages, state=self.state, finish_reason=reason)

    @property
    def noted_messages(self) -> tuple[Message, ...]:
        """The messages as a reader is shown them."""
        return with_flags(self.messages, self.user_flags)

    def steps_before_mistake(self) -> int:
        """The `steps` of a replay that stops just before the first call known to be wrong."""
        blamed = {finding.blamed_call for finding in self.verdict.findings}
        for steps, action in enumerate(self.actions or ()):
            if any(call["call_id"] in blamed for call in action.get("parallel_tool_calls", ())):
                return steps
        raise UsageError(
            "No call of this episode is known to be wrong, as when a step was left out. "
            "Pick a place in its `actions`."
        )

    def _repr_html_(self) -> str:
        return transcript_html(self.noted_messages, self.verdict, self.was_traced)
