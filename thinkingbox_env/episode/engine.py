"""The turn rules. Gymnasium, OpenEnv, MCP and the runner are all views of this one class."""

from contextlib import suppress
from dataclasses import replace
from typing import Self

from thinkingbox_env.backends.session import Session
from thinkingbox_env.episode.actions import (
    Action,
    CallTool,
    SubmitMessage,
    UserMessage,
    action_of,
    parse_action,
)
from thinkingbox_env.episode.invented import invented_values
from thinkingbox_env.episode.observation import Observation
from thinkingbox_env.episode.settings import EpisodeSettings
from thinkingbox_env.episode.tool_calls import record_call, run_call
from thinkingbox_env.episode.tool_copies import copier_of
from thinkingbox_env.episode.users import UserReply, scripted_user
from thinkingbox_env.errors import EpisodeStateError, ModelError
from thinkingbox_env.jsondata import JsonObject, scrub
from thinkingbox_env.records.presentation import transcript_html
from thinkingbox_env.records.results import EpisodeResult
from thinkingbox_env.records.transcript import Message, ToolCall, dialogue
from thinkingbox_env.records.user_flags import UserFlag, with_flags
from thinkingbox_env.records.verdict import ABANDONED, SYSTEM_ERROR, Evidence, Verdict
from thinkingbox_env.tasks.stand_ins import filled_in
from thinkingbox_env.tasks.task import Task, UserBrief

LIMIT_REASONS = frozenset({"agent_limit", "user_limit", "step_limit"})


class Episode:
    """One attempt at a task on a fresh backend, which is released as soon as the episode ends.

    `open_episode` makes one. A failure of the backend, user or judge ends it with an `error`.
    """

    def __init__(
        self, task: Task, settings: EpisodeSettings, session: Session, fault_seed: int
    ) -> None:
        self.task = task
        self.settings = settings
        self.opening = opening = task.opening_in(session)
        self.messages = [
            *(Message(role="system", content=text) for text in opening.instructions),
            *opening.history,
            Message(role="user", content=opening.query),
        ]
        self.tools = {tool.name: tool for tool in session.list_tools()}
        self.steps = 0
        self.awaits_user = False
        self.verdict: Verdict | None = None
        self.evidence: Evidence | None = None
        self.failure: BaseException | None = None
        """The exception that cut the episode or its grading short."""
        self.user = settings.user_for(task)
        self._actions = 0
        self._replies = 0
        self.closed = False
        self._session = session
        self.fault_seed = fault_seed
        self.taken: list[JsonObject] = []
        """The actions so far, as `step` takes them."""
        self._call_ids = {call.id for message in opening.history for call in message.tool_calls}
        self._chat_tools = [tool.to_chat() for tool in self.tools.values()]
        self._copier = copier_of(self._chat_tools)

    @property
    def done(self) -> bool:
        return self.verdict is not None

    @property
    def truncated(self) -> bool:
        return self.verdict is not None and self.verdict.finish_reason in LIMIT_REASONS

    def observation(self, shares_tools: bool = False) -> Observation:
        """A fresh copy of all that the agent may see. Shared tools must not be altered."""
        messages = [message.to_chat() for message in self.messages]
        tools = self._chat_tools if shares_tools else self._copier.copy()
        observation = Observation(messages=messages, tools=tools)
        observation.has_protocol = self.task.has_protocol
        return observation

    def step(self, action: object) -> list[Message]:
        """Apply one action, and return the messages that it added."""
        if self.verdict is not None:
            raise EpisodeStateError(
                f"The episode has ended ({self.verdict.finish_reason}). Reset to start another."
            )
        if self.closed:
            raise EpisodeStateError("The episode was closed. Reset to start another.")
        parsed = parse_action(filled_in(action, self.messages))
        self._check_turn(parsed)
        known = len(self.messages)
        try:
            if reason := self._apply(parsed):
                self._finish(reason)
        except Exception as error:
            self.abort(error)
        except BaseException as interrupt:
            # A call may be half done, so the state can no longer be trusted.
            self.abort(EpisodeStateError(f"The step was cut short by {type(interrupt).__name__}."))
            raise
        return self.messages[known:]

    def record(self) -> EpisodeResult:
        """All that is kept of the episode, once it has ended."""
        verdict = self.verdict
        assert verdict is not None
        notes = [message.warning for message in self.messages if message.warning]
        return bare_record(self.task, verdict).updated(
            fault_seed=self.fault_seed,
            now=self.opening.now,
            steps=self.steps,
            warnings=tuple(dict.fromkeys([*self.task.cautions, *notes])),
            user_flags=self._user_flags(),
            messages=tuple(self.messages),
            actions=tuple(self.taken),
            state=self.evidence.state if self.evidence and self.task.keeps_state(verdict) else None,
        )

    def stop_agent(self) -> None:
        """End at `agent_limit`, and grade the state as it stands."""
        self._finish("agent_limit")

    def abort(self, error: BaseException, reason: str = SYSTEM_ERROR) -> None:
        """End with an `error` verdict. The reason `AGENT_ERROR` makes it the agent's own result."""
        if self.verdict is None:
            self.failure = error
            self.verdict = Verdict.of_error(
                error, self.evidence.finish_reason if self.evidence else reason
            )
        self.close()

    def abandon(self, cause: str, by_agent: bool) -> None:
        """End unfinished. That is never a pass, but the findings say how far it got."""
        unfinished = EpisodeStateError(f"The episode was unfinished when {cause}.")
        verdict = Verdict.of_error(unfinished, ABANDONED).updated(agent_error=by_agent)
        if self.steps:
            # A backend that has failed too has no findings to give.
            with suppress(Exception):
                graded = self.task.grade(self._evidence(ABANDONED), None)
                verdict = verdict.updated(findings=graded.findings, changes=graded.changes)
        self.failure, self.verdict = unfinished, verdict
        self.close()

    def state(self) -> JsonObject:
        """The backend's state as it stands, or as it was graded. It is not for the agent."""
        if self.evidence is not None:
            return self.evidence.state
        if self.closed:
            raise EpisodeStateError("The episode was closed before its end, and its state is gone.")
        return dict(self._session.state())

    def close(self) -> None:
        self.closed = True
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _repr_html_(self) -> str:
        return transcript_html(with_flags(self.messages, self._user_flags()), self.verdict)

    def _user_flags(self) -> tuple[UserFlag, ...]:
        if self.user is scripted_user or self.user == "manual":
            return ()
        return invented_values(self.messages, self.task.user_brief or UserBrief())

    def _check_turn(self, action: Action) -> None:
        if isinstance(action, UserMessage) and not self.awaits_user:
            raise EpisodeStateError(
                "A user_message needs user='manual', and must follow the agent's submit_message."
            )
        if isinstance(action, CallTool | SubmitMessage) and self.awaits_user:
            raise EpisodeStateError("It is the user's turn: send a user_message, or finish.")

    def _apply(self, action: Action) -> str | None:
        """Returns the finish reason if the action ends the episode."""
        if not isinstance(action, CallTool):
            self.taken.append(action.model_dump(exclude_none=True))
        if isinstance(action, UserMessage):
            return self._hear(UserReply(action.content))
        self.steps += 1
        if isinstance(action, SubmitMessage):
            if action.content:
                self._say(content=action.content, reasoning=action.reasoning)
            return self._end_turn()
        if isinstance(action, CallTool):
            hands_over = self._call_tools(action)
            return self._end_turn() if hands_over else self._step_limit()
        if action.content:
            self._say(content=action.content)
        return "done" if action.content and self.messages[-1].says_done else "finished"

    def _call_tools(self, action: CallTool) -> bool:
        """Run a batch. Returns whether the agent's turn is over."""
        calls = tuple(
            record_call(call, self._call_id(call.call_id), self.tools.get(call.name))
            for call in action.calls
        )
        ends_turn = any(self._ends_turn(call) for call in calls)
        self.messages.append(
            Message(
                role="assistant",
                content=action.content or "",
                tool_calls=calls,
                ends_turn=ends_turn,
                reasoning=action.reasoning,
            )
        )
        self.taken.append(action_of(self.messages[-1]))
        self._actions += bool(action.content)
        if ends_turn or self._out_of_actions():
            return True
        self._actions += 1
        direct = None
        for call in calls:
            answer, direct = run_call(call, self.tools, self._session)
            self.messages.append(answer)
        if direct is not None and not self._out_of_actions():
            self._say(content=direct, direct=True)
        return self._out_of_actions()

    def _ends_turn(self, call: ToolCall) -> bool:
        return call.name in self.tools and self.tools[call.name].ends_turn

    def _call_id(self, given: str | None) -> str:
        """Results are tied to calls by id, so a missing or reused one is replaced."""
        call_id, number = given, len(self._call_ids)
        while not call_id or call_id in self._call_ids:
            number += 1
            call_id = f"call_{number}"
        self._call_ids.add(call_id)
        return call_id

    def _say(self, content: str, reasoning: str | None = None, direct: bool = False) -> None:
        self._actions += 1
        self.messages.append(
            Message(role="assistant", content=content, reasoning=reasoning, direct=direct)
        )

    def _hear(self, reply: UserReply) -> str | None:
        self._replies += 1
        self.awaits_user = False
        self.messages.append(
            Message(role="user", content=scrub(reply.content), warning=reply.warning)
        )
        is_over = self.settings.user_can_end_conversation and self.messages[-1].says_done
        return "user_done" if is_over else None

    def _end_turn(self) -> str | None:
        """The agent has stopped: the episode ends, or the user answers."""
        if reason := self._agent_ending():
            return reason
        if self._out_of_actions():
            return "agent_limit"
        if self.user is None:
            return "no_user_llm"
        may_end = bool(self.settings.user_can_end_conversation)
        # A user who may end the conversation has one more reply, in which to do so.
        if self._replies >= self.task.limits.user_replies + may_end:
            return "user_limit"
        if reason := self._step_limit():
            return reason
        if self.user == "manual":
            self.awaits_user = True
            return None
        brief = self.task.user_brief or UserBrief()
        brief = replace(brief, may_end=True) if may_end else brief
        reply: object = self.user(dialogue(self.messages), brief)
        if not isinstance(reply, str | UserReply):
            raise ModelError(f"The user must reply with text, but gave {type(reply).__name__}.")
        return self._hear(UserReply(reply) if isinstance(reply, str) else reply)

    def _agent_ending(self) -> str | None:
        for message in reversed(self.messages):
            if message.ends_turn:
                return "end_turn_tool"
            if message.role == "assistant" and message.content:
                return "done" if message.says_done else None
        return None

    def _out_of_actions(self) -> bool:
        limit = self.task.limits.agent_actions
        return limit is not None and self._actions >= limit

    def _step_limit(self) -> str | None:
        return "step_limit" if self.steps >= self.settings.max_steps else None

    def _finish(self, reason: str) -> None:
        self.evidence = self._evidence(reason)
        self.close()
        self.verdict = self.task.grade(self.evidence, self.settings.judge)

    def _evidence(self, reason: str) -> Evidence:
        evidence = Evidence(messages=tuple(self.messages), state=self.state(), finish_reason=reason)
        return self.task.complete_evidence(evidence)


def bare_record(task: Task, verdict: Verdict) -> EpisodeResult:
    """The record of an episode of which nothing but its verdict is known."""
    return EpisodeResult(
        task=task.id, domain=task.domain, repeat=0, seed=task.seed, verdict=verdict
    )
