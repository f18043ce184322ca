"""A small checkout in the ThinkingBox format, and ways to play its tasks."""

from pathlib import Path

import gymnasium as gym

import thinkingbox_env  # noqa: F401  (registers the environments)

MINI = Path(__file__).parent / "mini"

HOLD = "desk_tickets.py:test_hold_ticket"
TWO_TICKETS = "desk_tickets.py:test_two_tickets"
RUBRIC = "desk_tickets.py:test_credit_with_rubric"
HISTORY = "desk_tickets.py:test_after_history"
HAND_OVER = "desk_tickets.py:test_hand_over"
HOURS = "desk_tickets.py:test_opening_hours"
FROM_YAML = "desk_more.yaml:solve_ticket"
FAULTS = "faults.py:test_faults"
"""Outside the release list. Its tools `crash`, `hang` and `process_id` do as they say."""


def call(name, /, **arguments):
    return {"type": "call_tool", "tool_name": name, "arguments": arguments}


def say(content="That is done. <DONE>"):
    return {"type": "submit_message", "content": content}


def make(task, dataset=MINI, **options):
    options.setdefault("user", "none")
    return gym.make("thinkingbox/Workflow-v0", task=task, dataset=dataset, **options)


def play(task, actions, dataset=MINI, **options):
    """The last observation and the verdict of an episode that these actions bring to its end."""
    with make(task, dataset, **options) as env:
        env.reset()
        for action in actions:
            observation, _, _, _, info = env.step(action)
    return observation, info["verdict"]


def unmarked(verdict):
    """As on a proxy, where an episode is not replayed and so no call or step is named."""
    marks = {"call_id", "reference_step", "reference_call", "attempt_id"}
    findings = [{n: v for n, v in each.items() if n not in marks} for each in verdict["findings"]]
    return verdict | {"findings": findings}
