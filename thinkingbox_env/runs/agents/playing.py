"""Turns whatever is given as an agent into one that plays a single episode."""

import inspect
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias

from thinkingbox_env.backends.watchdog import Watchdog
from thinkingbox_env.errors import UsageError, describe
from thinkingbox_env.event_loop import shared_loop
from thinkingbox_env.plugins import load_role
from thinkingbox_env.records.verdict import AGENT_ERROR, SYSTEM_ERROR
from thinkingbox_env.runs.agents.attempt import Attempt
from thinkingbox_env.runs.agents.harness import HARNESS_AGENTS
from thinkingbox_env.runs.agents.live import is_loop_agent, play_live
from thinkingbox_env.runs.agents.outages import is_outage, loop_mix_up
from thinkingbox_env.runs.agents.roles import Driver, is_model
from thinkingbox_env.runs.meter import report_warning
from thinkingbox_env.threads import in_thread

Agent: TypeAlias = Callable[[Any], Any]
"""From an observation to an action, or else a loop agent. It may be async."""
AgentSource: TypeAlias = str | Agent | Callable[[], Agent]
"""A name, an agent, or a class or factory that makes a new agent for each episode."""

_HURRIED_CLOSE_SECONDS = 3.0


class SoleUse(str):
    """The name of an agent that nothing will use after the run, which may therefore close it."""


def load_agent(agent: AgentSource) -> AgentSource:
    """Harness agents stay as their names; any other name becomes its callable."""
    if is_harness_agent(agent):
        return agent
    loaded: AgentSource = load_role("agent", agent, list(HARNESS_AGENTS))
    if not _accepts(loaded) and (inspect.isclass(loaded) or not _accepts(loaded, {})):
        raise UsageError(
            "An agent takes one argument, the observation or the live episode. A class or factory "
            "that makes one takes none: bind its arguments with functools.partial."
        )
    return loaded


def is_harness_agent(agent: object) -> bool:
    return isinstance(agent, str) and agent in HARNESS_AGENTS


@contextmanager
def watching_for_shared_state(source: AgentSource, episodes: int) -> Iterator[None]:
    """An object that remembers one episode in the next gives a wrong score, and no error."""
    owner = getattr(source, "__self__", source)
    is_shared = episodes > 1 and hasattr(owner, "__dict__") and not _is_factory(source)
    before = repr(vars(owner)) if is_shared else None
    yield
    if is_shared and repr(vars(owner)) != before:
        warnings.warn(
            "All episodes shared one agent object, and its attributes changed. If it keeps "
            "state for an episode, pass its class or a factory instead.",
            stacklevel=4,
        )


@contextmanager
def closing_if_shared(
    source: AgentSource, timeout: float | None, is_sole_use: bool
) -> Iterator[threading.Event]:
    """Close an agent that played all of a run's episodes, unless its caller may use it again.

    Set the event once all of them have ended: a dropped one may hold a lock that `close` needs.
    """
    all_ended = threading.Event()
    try:
        yield all_ended
    finally:
        if (is_sole_use or is_loop_agent(source)) and not _is_factory(source):
            problem = _close(source, timeout if all_ended.is_set() else _HURRIED_CLOSE_SECONDS)
            if problem:
                warnings.warn(problem, stacklevel=4)


def check_timeout(timeout: object) -> None:
    if timeout is not None and not (isinstance(timeout, int | float) and 0 < timeout < 1e9):
        raise UsageError(f"episode_timeout must be seconds above 0, not {timeout!r}.")


def watchdog_for(timeout: float | None) -> Watchdog | None:
    """Under an `episode_timeout`, a tool that hangs must not hold the episode either."""
    return None if timeout is None else Watchdog(timeout)


def play_out(source: AgentSource, attempt: Attempt, seed: str) -> BaseException | None:
    """Let the agent act until the episode ends. `seed` picks a harness agent's slips.

    Returns what the agent raised, or why it was cut off.
    """
    play = partial(_play, source, attempt, seed)
    try:
        if attempt.timeout is None and not isinstance(source, Driver):
            play()
        else:
            attempt.supervise(play, is_model(source))
    except BaseException as error:
        cause = loop_mix_up(error) or error
        is_ours = is_harness_agent(source) or is_outage(cause)
        attempt.abort(cause, SYSTEM_ERROR if is_ours else AGENT_ERROR)
        attempt.cancel()
        if attempt.episode.failure is None:
            report_warning(f"After its episode had ended: {describe(error)}")
        return error
    finally:
        attempt.release()
    return None


def _play(source: Any, attempt: Attempt, seed: str) -> None:
    episode = attempt.episode
    if isinstance(source, str):
        tools = [tool.to_chat() for tool in episode.tools.values()]
        script = HARNESS_AGENTS[source](episode.task, tools, seed)
        while not episode.done:
            attempt.step(next(script, {"type": "finish"}))
        return
    agent = attempt.holding(_closing(source(), attempt.timeout)) if _is_factory(source) else source
    if isinstance(agent, Driver):
        agent(attempt)
    elif is_loop_agent(source) or is_loop_agent(agent):
        play_live(agent, attempt)
    else:
        # Only the class itself can promise that: a subclass or a wrapper may alter them.
        shares_tools = vars(type(agent)).get("only_reads_tools", False)
        while not episode.done:
            attempt.step(attempt.resolved(agent(episode.observation(shares_tools))))


@contextmanager
def _closing(agent: Any, timeout: float | None) -> Iterator[Any]:
    try:
        yield agent
    finally:
        if problem := _close(agent, timeout):
            report_warning(problem)


def _close(agent: Any, timeout: float | None) -> str | None:
    """Returns what went wrong, which must not cost an episode or a run."""
    close = getattr(agent.func if isinstance(agent, partial) else agent, "close", None)
    if not callable(close):
        return None

    def close_and_wait() -> None:
        if inspect.isawaitable(closing := close()):
            shared_loop().wait_for(closing)

    try:
        if timeout is None:
            close_and_wait()
        elif wait([closed := in_thread(close_and_wait)], timeout).done:
            closed.result()
        else:
            return f"The agent's close was cut off after {timeout:g} s."
    except Exception as error:
        return f"The agent's close failed: {describe(error)}"
    return None


def _is_factory(source: Any) -> bool:
    makes_instances = inspect.isclass(getattr(source, "func", source))
    return makes_instances or not _accepts(source, {})


def _accepts(function: Any, *arguments: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:
        return bool(arguments)
    return True
