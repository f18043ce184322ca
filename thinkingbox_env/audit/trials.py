"""Plays sequences of calls on fresh backends, and compares what they leave."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from thinkingbox_env.audit.ids import NewId, follow, renamed
from thinkingbox_env.audit.report import Issue, IssueKind
from thinkingbox_env.backends.session import ToolSpec
from thinkingbox_env.backends.tokens import swapped
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.start import open_episode
from thinkingbox_env.grading.changes import changes_between
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.lazy import once
from thinkingbox_env.records.schema import Records, Tables, TableSchema
from thinkingbox_env.records.transcript import Change, Message
from thinkingbox_env.records.verdict import Verdict
from thinkingbox_env.tasks.stand_ins import StandIn, filled_in, real_values, with_swaps
from thinkingbox_env.tasks.task import Task


@dataclass(frozen=True)
class Step:
    action: JsonObject
    number: int = 0
    """Its place in the reference, from 1."""
    creates: tuple[NewId, ...] = ()
    gives: tuple[StandIn, ...] = ()
    """The other values of its answer that the reference passes on, each as it was played."""

    def values_in(self, answer: Message) -> dict[str, str]:
        return {each.text: value for each in self.gives if (value := each.value_in(answer))}

    @property
    def name(self) -> str:
        return f"step {self.number} ({self.action['tool_name']})"


@dataclass(frozen=True)
class Trial:
    task: Task
    actions: list[JsonObject]
    """As they were played, with the closing message."""
    results: list[Message]
    """The answer to each step."""
    tools: dict[str, ToolSpec]
    verdict: Verdict
    state: JsonObject

    @property
    def accepted(self) -> bool:
        """Nothing but a judge could still fail it."""
        return self.verdict.outcome in ("pass", "ungraded")

    @property
    def complaint(self) -> str:
        return " ".join(finding.message for finding in self.verdict.findings[:2])

    @once
    def records(self) -> Records:
        return self.task.records(self.state)

    def changes_since(self, earlier: "Trial") -> list[Change]:
        """Every difference in the records, graded or not, but for one made-up value to another."""
        before, after = earlier.records, self.records
        schema = {name: after.schema.get(name, TableSchema(())) for name in after.tables}
        return changes_between(schema, _unmade(before, after), _unmade(after, before))

    def graded(self, changes: Sequence[Change]) -> list[Change]:
        """The changes, without the tables and fields that the author declared ignored."""
        kept = []
        for change in changes:
            if (table := self.records.schema.get(change.table)) is None:
                continue
            after = {name: new for name, new in change.after.items() if name not in table.ignored}
            if after or change.kind != "update":
                kept.append(change.updated(after=after))
        return kept


def _unmade(records: Records, other: Records) -> Tables:
    """The tables, with a blank for each value that was made up in a field where both have some."""
    tables = dict(records.tables)
    for name, fields in records.made_up.items():
        for field in fields.keys() & other.made_up.get(name, {}).keys():
            fresh = [*fields[field], *other.made_up[name][field]]
            tables[name] = [
                row | {field: ""} if row[field] in fresh else row for row in tables[name]
            ]
    return tables


class ProbeError(Exception):
    """An episode ended in an `error` outcome, which says nothing either way about the task."""

    def __init__(self, cause: str, actions: Sequence[JsonObject]) -> None:
        super().__init__(cause)
        self.actions = actions


class Prober:
    """Runs the trials of one task."""

    def __init__(self, task: Task, settings: EpisodeSettings) -> None:
        self.task = self._as_written = task
        self.settings = settings
        self.episodes = 0
        self._remembered: dict[str, Trial] = {}

    def leave_out_faults(self) -> None:
        """They would hide what a probe is after. An issue's trajectory still gets past them."""
        self.task = self._as_written.without_faults()

    def trial(self, steps: Sequence[Step]) -> Trial:
        """Like `play`, but each sequence is played once: probes share their prefixes."""
        key = repr(list(steps))
        if key not in self._remembered:
            self._remembered[key] = self.play(steps)
        return self._remembered[key]

    def play(self, steps: Sequence[Step], clock: str | None = None, silent: bool = False) -> Trial:
        """As an agent would, later steps use the ids that earlier ones were really given."""
        self.episodes += 1
        settings = replace(self.settings, user="none", clock=clock, max_steps=len(steps) + 2)
        actions: list[JsonObject] = []
        results: list[Message] = []
        given: dict[NewId, object] = {}
        swaps: dict[str, str] = {}
        with open_episode(self.task, settings) as episode:
            for step in steps:
                action = with_swaps(filled_in(step.action, episode.messages), swaps)
                arguments = follow(action["arguments"], given)
                actions.append({**step.action, "arguments": arguments})
                for answer in episode.step(actions[-1]):
                    if answer.role == "tool":
                        results.append(answer)
                        given = renamed(step.creates, answer) | given
                        swaps = step.values_in(answer) | swaps
                if episode.done:
                    break
            else:
                said = swapped(self.task.reference_reply, self._named(steps, results))
                reply = {"type": "submit_message", "content": said}
                actions.append({"type": "finish"} if silent else reply)
                episode.step(actions[-1])
        verdict, evidence = episode.verdict, episode.evidence
        assert verdict is not None
        if verdict.outcome == "error" or evidence is None:
            raise ProbeError(str(verdict.error), actions)
        return Trial(self.task, actions, results, episode.tools, verdict, evidence.state)

    def _named(self, steps: Sequence[Step], results: Sequence[Message]) -> dict[str, str]:
        """The stand-ins' values, whichever order the steps were played in."""
        in_order = sorted(zip(steps, results, strict=False), key=lambda pair: pair[0].number)
        return real_values(self.task.stand_ins, [got for step, got in in_order if step.number])

    def issue(self, kind: IssueKind, message: str, actions: Sequence[JsonObject] = ()) -> Issue:
        task = self.task
        if task is not self._as_written:
            actions = self._as_written.with_retries(actions)
        return Issue(
            task=task.id, kind=kind, message=message, trajectory=tuple(actions), seed=task.seed
        )
