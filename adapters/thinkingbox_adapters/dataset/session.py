"""An episode's tool servers, as its scenario presents them to the agent."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from thinkingbox_adapters.dataset.backend import open_group
from thinkingbox_adapters.dataset.config import AllowedTool
from thinkingbox_adapters.dataset.copies import private_copy
from thinkingbox_adapters.dataset.world import World
from thinkingbox_adapters.hosting import ServerGroup
from thinkingbox_adapters.upstream.messages import reports_error
from thinkingbox_env.backends.session import ToolResult, ToolSpec
from thinkingbox_env.errors import BackendError, TaskError
from thinkingbox_env.jsondata import JsonObject
from thinkingbox_env.options import BackendOptions
from thinkingbox_env.records.transcript import Message


class ScenarioState(TypedDict):
    """What the servers report, each under its name."""

    effects: JsonObject
    table_schemas: JsonObject
    init_result: JsonObject
    session_id: str
    replay_options: JsonObject | None
    """For making the calls again. None on a proxy or a bundled server: not the checkout's code."""


def open_session(
    world: World, configs: JsonObject, history: Sequence[Message], options: BackendOptions
) -> "ScenarioSession":
    group = open_group(world, configs, options)
    try:
        session = ScenarioSession(world, group, options)
        session.replay(history)
    except BaseException:
        group.close()
        raise
    return session


class ScenarioSession:
    def __init__(self, world: World, group: ServerGroup, options: BackendOptions) -> None:
        self._group = group
        self.id = group.session_id
        self._replay_options = None
        if options.proxy is None and group.init_results.keys() <= world.servers.configs.keys():
            self._replay_options = {"clock": options.clock, "tool_timeout": options.tool_timeout}
        allowed = {tool.name: tool for tool in world.scenario.tools}
        self._served = {
            tool.name: _as_configured(tool, allowed[tool.name])
            for tool in group.list_tools()
            if tool.name in allowed
        }
        self._builtin = {
            tool.name: ToolSpec(
                tool.name,
                tool.description,
                private_copy(tool.input_schema),
                tool.is_end_turn,
                tool.direct_response,
            )
            for tool in world.agent.builtin_tools
        }
        if clashes := sorted(self._builtin.keys() & self._served.keys()):
            raise TaskError(f"Both the agent and a server define the tool {clashes[0]!r}.")

    def replay(self, history: Sequence[Message]) -> None:
        """Run the history's calls again, so that the state fits the conversation."""
        for call in (call for message in history for call in message.tool_calls):
            if call.name in self._served and not call.parse_error:
                self._group.call_tool(call.name, call.arguments)

    def list_tools(self) -> list[ToolSpec]:
        return [*self._builtin.values(), *self._served.values()]

    def call_tool(self, name: str, arguments: JsonObject) -> ToolResult:
        if name in self._builtin:
            raise BackendError(f"The agent's builtin tool {name!r} has no server to run it.")
        if name not in self._served:
            return ToolResult(f"Error: there is no tool named {name!r}.", "tool_not_found")
        result = self._group.call_tool(name, arguments)
        if result.error is None and reports_error(result.content):
            return replace(result, error="execution_error")
        return result

    def call_for_check(self, server: str, name: str, arguments: JsonObject) -> str:
        return self._group.call_unlisted(server, name, arguments).content

    def state(self) -> ScenarioState:
        return {
            "effects": self._group.effects(),
            "table_schemas": self._group.table_schemas(),
            "init_result": self._group.init_results,
            "session_id": self.id,
            "replay_options": self._replay_options,
        }

    def close(self) -> None:
        self._group.close()


def _as_configured(tool: ToolSpec, settings: AllowedTool) -> ToolSpec:
    schema = tool.input_schema
    if settings.override_arg_description:
        schema = private_copy(schema)
        for name, text in settings.override_arg_description.items():
            if isinstance(schema.get("properties", {}).get(name), dict):
                schema["properties"][name] = schema["properties"][name] | {"description": text}
    override = settings.override_description
    description = tool.description if override is None else override
    return ToolSpec(tool.name, description, schema, settings.is_end_turn, settings.direct_response)
