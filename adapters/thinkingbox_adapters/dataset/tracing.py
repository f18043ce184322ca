"""Makes an episode's calls again, to learn what each wrote or the state that they left."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial

from thinkingbox_adapters.dataset.world import World
from thinkingbox_adapters.dataset.writes import replay_writes, reported
from thinkingbox_adapters.hosting.sealed import SealedGroup, open_sealed
from thinkingbox_adapters.upstream.explain import Explanation, explain_effects
from thinkingbox_env.errors import describe
from thinkingbox_env.grading.blame import Standard, blame
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.transcript import Change, Message, ToolCall, calls_with_results
from thinkingbox_env.records.verdict import Evidence, Finding

logger = logging.getLogger(__name__)


class Tracer:
    """One for each task, so that its reference is replayed once."""

    def __init__(
        self,
        world: World,
        configs: Callable[[], JsonObject],
        reference: Callable[[], list[JsonObject]],
    ) -> None:
        self._world, self._configs, self._reference = world, configs, reference
        self._of_reference: dict[str, list[Message] | None] = {}

    def traced(self, explanation: Explanation, evidence: Evidence) -> list[Finding]:
        """The findings, unmarked if anything goes wrong. A verdict never depends on this."""
        try:
            if any(finding.table for finding in explanation.findings):
                return self._traced(explanation, evidence) or list(explanation.findings)
        except Exception as error:
            logger.warning("A failed episode could not be traced to a call: %s", describe(error))
        return list(explanation.findings)

    def _traced(self, explanation: Explanation, evidence: Evidence) -> list[Finding] | None:
        effects, schema = evidence.state["effects"], explanation.schema
        options = evidence.state.get("replay_options")
        if options is None or reported(effects, "golden") is None:
            return None

        open_fresh = partial(self._open_sealed, BackendOptions(**options))
        keys = {name: table.key for name, table in schema.items()}
        case = repr([explanation.expected_hash, options["clock"], keys])
        if case not in self._of_reference:
            steps = [
                ToolCall(id=f"step_{number}", name=step["tool_name"], arguments=step["arguments"])
                for number, step in enumerate(self._reference(), start=1)
            ]
            writes = None
            try:
                writes = replay_writes(open_fresh, steps, schema, effects, "golden")
            finally:
                # A failure is kept too, or each episode would wait for it.
                self._of_reference[case] = None if writes is None else _transcript(steps, writes)
        if (reference := self._of_reference[case]) is None:
            return None
        calls = self._served_calls(evidence.messages)
        writes = replay_writes(open_fresh, calls, schema, effects, "result") if calls else {}
        if writes is None:
            return None
        messages = [
            each.updated(changes=tuple(writes[each.call_id])) if each.call_id in writes else each
            for each in evidence.messages
        ]
        standard = Standard(schema, reference, explanation.pairing)
        return blame(explanation.findings, messages, standard)

    def rebuilt_state(self, episode: EpisodeResult, options: BackendOptions) -> JsonObject | None:
        """The state after its calls are made again on sealed servers, if it has the same hashes."""
        verdict = episode.verdict
        if verdict.state_hash is None or (group := self._open_sealed(options)) is None:
            return None
        with closing(group):
            for call in self._served_calls(episode.messages):
                group.call_tool(call.name, call.arguments)
            effects = group.effects()
        again = explain_effects(effects)
        hashes = again and (again.state_hash, again.expected_hash)
        if hashes != (verdict.state_hash, verdict.expected_hash):
            return None
        return {"effects": effects, "init_result": group.init_results}

    def _open_sealed(self, options: BackendOptions) -> SealedGroup | None:
        servers, configs = self._world.servers.configs, self._configs()
        if not configs.keys() <= servers.keys():
            return None
        now = options.pinned_time(self._world.stated_time)
        return open_sealed(servers, configs, now, options.tool_timeout)

    def _served_calls(self, messages: Sequence[Message]) -> list[ToolCall]:
        """A call whose changes are known was stopped before it reached a server."""
        offered = {tool.name for tool in self._world.scenario.tools}
        return [
            call
            for call, result in calls_with_results(messages)
            if call.name in offered and result.changes is None and not call.parse_error
        ]


def _transcript(steps: Sequence[ToolCall], writes: Mapping[str, list[Change]]) -> list[Message]:
    results = (Message(role="tool", call_id=s.id, changes=tuple(writes[s.id])) for s in steps)
    return [Message(role="assistant", tool_calls=tuple(steps)), *results]
