import json
from datetime import UTC, datetime

import psutil
import pytest

import thinkingbox_env as tbe
from tests.dataset.support import (
    FAULTS,
    FROM_YAML,
    HAND_OVER,
    HISTORY,
    HOLD,
    HOURS,
    MINI,
    RUBRIC,
    TWO_TICKETS,
    call,
    make,
    play,
    say,
)
from thinkingbox_adapters.upstream.explain import explain_effects
from thinkingbox_env.backends.session import BackendOptions


def reference(task_id):
    return tbe.load_tasks(MINI, task=task_id)[0].reference


def ticket_with_note(customer, ticket_id, kind):
    return [
        call("create_ticket", customer=customer, subject="In my own words"),
        call("add_note", ticket_id=ticket_id, kind=kind),
    ]


@pytest.mark.parametrize("task", [HOLD, TWO_TICKETS, FROM_YAML])
def test_the_reference_passes_and_doing_nothing_fails(task):
    _, right = play(task, [*reference(task), say()])
    assert (right["outcome"], right["findings"], right["judged"]) == ("pass", [], False)
    assert right["state_hash"] == right["expected_hash"]
    assert right["changes"] and right["equivalent"]
    _, idle = play(task, [say()])
    assert (idle["outcome"], idle["state_passed"], idle["changes"]) == ("fail", False, [])
    assert {finding["kind"] for finding in idle["findings"]} == {"missing_effect"}
    differences = [{**finding, "reference_call": None} for finding in idle["findings"]]
    assert "Reference wording" not in json.dumps(differences)


def test_a_wrong_value_is_traced_to_its_field_and_call():
    wrong = call("set_status", ticket_id="2", status="solved") | {"call_id": "culprit"}
    _, verdict = play(HOLD, [wrong, call("list_tickets"), say()])
    (finding,) = verdict["findings"]
    del finding["message"]
    assert finding == {
        "kind": "wrong_value",
        "table": "tickets",
        "key": "2",
        "field": "status",
        "expected": "hold",
        "actual": "solved",
        "call_id": "culprit",
    }


@pytest.mark.parametrize(
    ("task", "actions", "cause"),
    [
        (
            TWO_TICKETS,
            ticket_with_note("di", 3, "email") + ticket_with_note("cy", 4, "phone"),
            "generated ids",
        ),
        (
            RUBRIC,
            [call("give_credit", customer=name, amount=n) for name, n in [("ada", 33), ("bo", 5)]],
            "number is spelt",
        ),
        (
            RUBRIC,
            [call("give_credit", customer=c, amount=n) for c, n in [("bo", 5), ("ada", 33.0)]],
            "another order",
        ),
    ],
)
def test_an_equivalent_state_still_fails_and_says_why(task, actions, cause):
    _, verdict = play(task, [*actions, say()])
    assert (verdict["outcome"], verdict["equivalent"], verdict["judged"]) == ("fail", True, False)
    (finding,) = verdict["findings"]
    assert cause in finding["message"]


def test_notes_on_the_wrong_tickets_are_not_equivalent():
    actions = ticket_with_note("di", 3, "phone") + ticket_with_note("cy", 4, "email")
    _, verdict = play(TWO_TICKETS, [*actions, say()])
    assert (verdict["outcome"], verdict["equivalent"]) == ("fail", False)
    assert "subject" not in json.dumps(verdict["findings"])


def test_known_schemas_let_a_missing_row_be_spelt_out():
    with make(TWO_TICKETS) as env:
        env.reset()
        env.step(say())
        effects = env.unwrapped.episode.evidence.state["effects"]
    schema = {"key": ["id"], "ignored": ["subject"], "declared": ["id", "subject", "customer"]}
    findings = explain_effects(effects, {"desk": {"tickets": schema}}).findings
    assert [finding.expected for finding in findings if finding.table == "tickets"] == [
        {"id": "3", "customer": "cy"},
        {"id": "4", "customer": "di"},
    ]
    assert explain_effects({"desk": {"balance": 3}}) is None


def test_the_scenario_shapes_the_tools():
    with make(HOLD) as env:
        observation, _ = env.reset()
    tools = {tool["function"]["name"]: tool["function"] for tool in observation["tools"]}
    assert next(iter(tools)) == "report_abuse"
    assert len(tools) == 8 and "crash" not in tools
    assert tools["set_status"]["description"] == "Move a ticket to another status."
    status = tools["set_status"]["parameters"]["properties"]["status"]
    assert status["description"] == "One of open, hold and solved."


def test_a_refusal_is_marked_and_left_as_it_is():
    session = tbe.load_tasks(MINI, task=HOLD)[0].open(BackendOptions())
    try:
        refusal = session.call_tool("set_status", {"ticket_id": "9", "status": "hold"})
        hidden = session.call_tool("__reserved__geteffects", {})
        fine = session.call_tool("create_ticket", {"customer": "error", "subject": "error"})
    finally:
        session.close()
    assert refusal.content == '{"error": "No ticket 9", "tool": "set_status"}'
    assert (refusal.error, hidden.error, fine.error) == ("execution_error", "tool_not_found", None)


def test_history_is_shown_and_replayed():
    observation, verdict = play(
        HISTORY, [call("set_status", ticket_id="3", status="solved"), say()]
    )
    assert observation["messages"][2]["content"] == "I am Eve, and I have a puncture."
    assert verdict["outcome"] == "pass"


def test_an_end_turn_call_reaches_the_check_but_its_neighbours_do_not():
    calls = [{"name": "list_tickets"}, {"name": "hand_over", "arguments": {"reason": "asked"}}]
    _, verdict = play(HAND_OVER, [{"type": "call_tool", "parallel_tool_calls": calls}])
    assert (verdict["outcome"], verdict["finish_reason"]) == ("pass", "end_turn_tool")


@pytest.mark.parametrize(("repeats", "outcome"), [(False, "pass"), (True, "fail")])
def test_a_direct_response_is_compared_with_the_reply(repeats, outcome):
    texts = []

    def judge(text, question):
        texts.append(text)
        return repeats

    _, verdict = play(HOURS, [call("get_hours"), say("Bye. <DONE>")], judge=judge)
    assert verdict["outcome"] == outcome
    (text,) = texts
    assert "Bye. <DONE>" in text and "We open at 08:00." in text


@pytest.mark.parametrize("clock", [None, "2030-01-02T03:00Z", "real"])
def test_the_clock_is_the_scenarios_unless_told_otherwise(clock):
    started = datetime.now(UTC).date().isoformat()
    observation, _ = play(HOURS, [call("get_hours"), say()], clock=clock)
    today = json.loads(observation["messages"][4]["content"])["today"]
    if clock == "real":
        assert started <= today <= datetime.now(UTC).date().isoformat()
    else:
        assert today == (clock or "2025-03-04")[:10]


@pytest.mark.parametrize("task", [HOLD, TWO_TICKETS, RUBRIC])
def test_nothing_private_reaches_the_agent(task):
    through = {"server_name": "desk", "tool_name": "__reserved__geteffects", "arguments": {}}
    with make(task) as env:
        first, _ = env.reset()
        seen = [first]
        for action in [
            call("__reserved__geteffects"),
            call("__reserved__init", config={}),
            call("__reserved__server_tool", **through),
            call("crash"),
            call("set_status", ticket_id=[], nonsense=1),
            call("list_tickets"),
        ]:
            observation, _, _, _, info = env.step(action)
            seen += [observation, info]
        seen.append(env.step(say())[0])
    assert "__reserved__" not in json.dumps(first)
    for secret in ("marzipan", "Reference wording", "golden", "_db_", "apologise", "33.0"):
        assert secret not in json.dumps(seen)


def test_episodes_share_no_state():
    def tickets(env):
        return env.step(call("list_tickets"))[0]["messages"][-1]["content"]

    (task,) = tbe.load_tasks(MINI, task=HOLD)
    with make(task) as first, make(task) as second:
        first.reset()
        second.reset()
        start = tickets(first)
        first.step(call("set_status", ticket_id="2", status="solved"))
        assert tickets(first) != start
        assert tickets(second) == start
        first.reset()
        assert tickets(first) == start


@pytest.mark.parametrize(("tool", "options"), [("crash", {}), ("hang", {"tool_timeout": 3})])
def test_a_dead_or_hung_server_is_an_error_that_leaves_nothing_behind(tool, options):
    with make(FAULTS, **options) as env:
        env.reset()
        server = psutil.Process(int(env.step(call("process_id"))[0]["messages"][-1]["content"]))
        _, reward, terminated, _, info = env.step(call(tool))
        assert (info["verdict"]["outcome"], reward, terminated) == ("error", 0.0, True)
        assert psutil.wait_procs([server], timeout=30)[1] == []
        env.reset()
        assert env.step(say())[4]["verdict"]["outcome"] == "pass"


def test_effects_that_report_an_error_are_not_graded():
    _, verdict = play(FAULTS, [call("break_effects"), say()])
    assert verdict["outcome"] == "error"
    assert "the ledger is locked" in verdict["error"]
