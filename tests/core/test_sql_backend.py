import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

import thinkingbox_env as tbe
from tests.core.support import SHOP, call, say, start, task_from, verdict_of


def result_of(env, action):
    return json.loads(env.step(action)[0]["messages"][-1]["content"])


@pytest.mark.parametrize(
    "failing",
    [
        call("write_then_fail", how="raise"),
        call("write_then_fail", how="return"),
        call("open_ticket", customer_id="C-404"),
        call("tag_ticket", ticket_id="T-404", label="checked only at commit"),
    ],
)
def test_a_failed_call_changes_nothing_and_uses_no_id(failing):
    env = start()
    assert "error" in result_of(env, failing)
    assert result_of(env, call("open_ticket", customer_id="C-100"))["id"] == "T-900001"
    changes = env.step(say("<DONE>"))[4]["verdict"]["changes"]
    assert [(change["table"], change["key"]) for change in changes] == [("tickets", "T-900001")]


def test_a_tools_schema_comes_from_its_signature_and_docstring():
    tools = {tool["function"]["name"]: tool["function"] for tool in start().reset()[0]["tools"]}
    assert tools["get_customer"] == {
        "name": "get_customer",
        "description": "Look a customer up.",
        "parameters": {
            "type": "object",
            "properties": {"customer_id": {"type": "string", "description": "Such as C-100."}},
            "required": ["customer_id"],
            "additionalProperties": False,
        },
    }
    assert tools["credit"]["parameters"]["properties"]["amount"] == {"type": "number"}


@pytest.mark.parametrize("text", ['{"a": 1}', "123", "null"])
def test_text_that_looks_like_json_is_stored_unchanged(text):
    ticket = result_of(start(), call("open_ticket", customer_id="C-100", subject=text))
    assert ticket["subject"] == text


@pytest.mark.parametrize(
    ("clock", "starts"),
    [(None, "2026-03-02T09:00"), ("2030-01-01T02:00+02:00", "2030-01-01T00:00"), ("real", None)],
)
def test_column_defaults_follow_the_episodes_clock_and_so_does_grading(clock, starts):
    env = start(clock=clock)
    ticket = [result_of(env, action) for action in env.unwrapped.task.reference][1]
    assert ticket["opened_at"].startswith(starts or str(datetime.now(UTC).year))
    assert env.step(say("<DONE>"))[1] == 1.0


def test_concurrent_episodes_share_no_state():
    task = tbe.load_task("shop/late", SHOP)

    def balance_after_crediting(amount):
        env = start(task)
        env.step(call("credit", customer_id="C-100", amount=amount))
        return result_of(env, call("get_customer", customer_id="C-100"))["balance"]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(balance_after_crediting, range(40))) == list(range(40))


def test_policy_search_ranks_by_keyword_and_survives_any_query():
    env = start()
    (best,) = result_of(env, call("search_policy", query="tickets waiting", max_results=1))[
        "documents"
    ]
    assert best.startswith("# Tickets")
    for query in ('"', "NEAR(", "*", "", "x\0y"):
        assert result_of(env, call("search_policy", query=query)) == {"documents": []}


@pytest.mark.parametrize("how", ["raise", "return", "bug"])
def test_a_failing_reference_step_is_a_broken_task(tmp_path, how):
    task = task_from(
        tmp_path,
        f"""
        query: Hi
        reference:
          - subscribe: {{email: a@example.com}}
          - write_then_fail: {{how: {how}}}
        """,
    )
    with pytest.raises(tbe.TaskError, match=r"case\.yaml, line 4: reference\[1\].*write_then_fail"):
        start(task)


def test_a_variant_keeps_the_decision_but_not_the_answer():
    written = tbe.load_task("shop/late", SHOP)
    variant = written.seeded(7)
    assert variant.reference == tbe.load_task("shop/late", SHOP).seeded(7).reference
    given, family = variant.query.removeprefix("I'm ").split(",")[0].lower().split()
    assert (
        variant.user_brief.facts["email"]
        == f"{given}.{family}@example.com"
        != written.user_brief.facts["email"]
    )
    assert verdict_of(written, variant.reference, seed=7)["passed"]
    assert not verdict_of(written, written.reference, seed=7)["passed"]
    assert variant.seeded(0).reference == written.reference


def test_variants_add_distractor_rows():
    def customers(seed):
        info = start(seed=seed).unwrapped
        info.step(tbe.Finish())
        return len(info.episode.evidence.state["tables"]["customers"])

    assert customers(0) == 3
    assert {customers(seed) for seed in range(1, 12)} == {4, 5, 6}
