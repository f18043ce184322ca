"""One test of a ThinkingBox dataset."""

import ast
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from thinkingbox_adapters.dataset.case_files import CaseFile
from thinkingbox_adapters.dataset.config import Case, Fixture, merge_init, merge_tags
from thinkingbox_adapters.dataset.copies import private_copy
from thinkingbox_adapters.dataset.world import World
from thinkingbox_adapters.search.names import has_sources
from thinkingbox_env.backends.session import Session
from thinkingbox_env.errors import TaskError
from thinkingbox_env.jsondata import JsonObject, digest
from thinkingbox_env.lazy import once
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.schema import Records
from thinkingbox_env.records.transcript import Message
from thinkingbox_env.records.verdict import Evidence, Judge, Verdict
from thinkingbox_env.tasks.task import Abilities, Opening, Task, TurnLimits, UserBrief

if TYPE_CHECKING:
    from thinkingbox_adapters.dataset.check import Check
    from thinkingbox_adapters.dataset.session import ScenarioSession
    from thinkingbox_adapters.dataset.tracing import Tracer

_JUDGING_FIXTURES = (".RubricJudge", ".GeneratedAnswerEvaluator")
_SESSION_CLIENT = "SessionClientFixture"


class DatasetTask(Task):
    """What runs and grades a task is imported on first use, which keeps listing quick."""

    has_protocol = True

    def __init__(
        self,
        dataset: str,
        file: CaseFile,
        name: str,
        case: Case,
        world: World,
        fixtures: dict[str, Fixture],
    ) -> None:
        self.id = f"{file.path.name}:{name}"
        self.domain = case.scenario
        self.dataset = dataset
        self.tags = merge_tags(world.scenario, case)
        self._file = file
        self._name = name
        self._case = case
        self._world = world
        self._fixtures = fixtures
        self._sessions: WeakValueDictionary[str, ScenarioSession] = WeakValueDictionary()
        self._history: tuple[Message, ...] = ()
        if case.history:
            from thinkingbox_adapters.dataset.history import load_history

            self._history = load_history(file.path, case.history)

    @property
    def opening(self) -> Opening:
        parts = (self._world.scenario.bot_instructions, self._case.bot_instructions)
        policy = "\n".join(part for part in parts if part is not None)
        instructions = (self._world.agent.system_instructions, *([policy] if policy else []))
        return Opening(instructions, self._case.query, self._history)

    @once
    def abilities(self) -> Abilities:
        return Abilities(searches=has_sources(self.server_configs))

    @property
    def user_brief(self) -> UserBrief | None:
        text = self._case.user_context
        return UserBrief(text, needs_model=True) if text else None

    @property
    def limits(self) -> TurnLimits:
        return TurnLimits(self._case.max_user_sim_turns, self._case.max_agent_sim_turns)

    @property
    def server_names(self) -> list[str]:
        return list(self._world.scenario.world_state | self._case.init)

    @property
    def end_turn_tools(self) -> frozenset[str]:
        return self._world.end_turn_tools

    @property
    def server_configs(self) -> JsonObject:
        """Server -> a fresh copy of its init config. It holds the reference, so it is private."""
        configs: JsonObject = merge_init(self._world.scenario.world_state, self._case.init)
        return private_copy(configs)

    @property
    def reference(self) -> list[JsonObject]:
        try:
            return [
                {
                    "type": "call_tool",
                    "tool_name": step["tool"],
                    "arguments": step.get("parameters") or {},
                }
                for config in self.server_configs.values()
                if isinstance(config, dict)
                for step in (config.get("golden_test_case") or {}).get("tool_interactions") or []
                if step.get("tool")
            ]
        except (AttributeError, TypeError):
            raise TaskError(
                f"{self.id}: golden_test_case must hold tool_interactions, "
                "a list of {tool, parameters}."
            ) from None

    @once
    def needs_judge(self) -> bool:
        """Whether the test's own code makes use of its `judge`, or of a fixture known to ask it."""
        try:
            nodes = ast.walk(ast.parse(self._file.own_code(self._name)))
        except SyntaxError as error:
            raise TaskError(f"{self.id}, line {error.lineno} of its check: {error.msg}.") from None
        judging = [n for n, each in self._fixtures.items() if each.type.endswith(_JUDGING_FIXTURES)]
        return any(isinstance(node, ast.Name) and node.id in ("judge", *judging) for node in nodes)

    @once
    def fingerprint(self) -> str:
        settings = [self._case, *self._history, *self._fixtures.values()]
        return digest(
            [
                [part.model_dump_json() for part in settings],
                list(self._fixtures),
                self._file.own_code(self._name),
                self._file.shared_code(),
                self._world.fingerprint,
            ]
        )

    def open(self, options: BackendOptions) -> Session:
        from thinkingbox_adapters.dataset.session import open_session

        session = open_session(self._world, self.server_configs, self._history, options)
        if self._calls_servers:
            self._sessions[session.id] = session
        return session

    def complete_evidence(self, evidence: Evidence) -> Evidence:
        if not self._calls_servers:
            return evidence
        session = self._sessions[evidence.state["session_id"]]
        return self._check.with_its_calls(evidence, session.call_for_check)

    def keeps_state(self, verdict: Verdict) -> bool:
        """For exports too, unless it has a hash: such a state is large, and can be rebuilt."""
        return verdict.is_regradable or verdict.state_hash is None

    def rebuilt_state(self, episode: EpisodeResult, clock: str | None) -> JsonObject | None:
        return self._tracer.rebuilt_state(episode, BackendOptions(clock=clock))

    def grade(self, evidence: Evidence, judge: Judge | None) -> Verdict:
        from thinkingbox_adapters.dataset.grade import grade

        return grade(self._check, evidence, judge, self._tracer)

    def records(self, state: JsonObject) -> Records:
        from thinkingbox_adapters.upstream.tables import final_records

        return final_records(state["effects"], state.get("table_schemas") or {})

    @once
    def _calls_servers(self) -> bool:
        types = [fixture.type for fixture in self._fixtures.values()]
        return any(_SESSION_CLIENT in text for text in (self._file.text, *types))

    @once
    def _tracer(self) -> "Tracer":
        from thinkingbox_adapters.dataset.tracing import Tracer

        return Tracer(self._world, lambda: self.server_configs, lambda: self.reference)

    @once
    def _check(self) -> "Check":
        from thinkingbox_adapters.dataset.check import Check
        from thinkingbox_adapters.dataset.interface.imports import CheckImports
        from thinkingbox_adapters.hosting.config import import_paths

        imports = CheckImports(import_paths(self._world.servers.checkout))
        return Check(self._file, self._name, self._fixtures, self.end_turn_tools, imports)
