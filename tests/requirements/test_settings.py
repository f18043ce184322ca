"""What a task can set for itself: its date, tools, faults, tags, user and picked rows."""

import json

import pytest

import thinkingbox_env as tbe
from tests.authoring.support import tbenv, write_files
from tests.requirements.support import REFERENCE, Desk, refund, told
from thinkingbox_env.testing import assert_passes, call, play, say


def results(episode):
    return [message for message in episode.messages if message.role == "tool"]


def test_a_task_has_its_own_date_and_tools(desk):
    task = desk.task("now: 2026-11-27T23:30-02:00", "tools: [get_*]", "expect: no_change")
    episode = play(task, [call("get_date"), refund()])
    assert (
        "Saturday 2026-11-28, 01:30" in episode.messages[1].content == task.opening.instructions[1]
    )
    assert list(episode.tools) == ["get_customer", "get_date"]
    assert [(m.content, m.tool_error) for m in results(episode)] == [
        ("2026-11-28", None),
        ("Error: there is no tool named 'issue_refund'.", "tool_not_found"),
    ]


def test_fixed_faults_meet_every_agent_and_the_reference_gets_past_them(desk, tmp_path):
    task = desk.task(
        REFERENCE,
        """
        faults:
          - {call: verify_caller, kind: transient, times: 2}
          - {call: [issue_refund, send_email], kind: timeout_after}
          - {call: get_date, kind: rate_limit, skip: 1}
        require: [{call: send_email, count: 1}]
        """,
    )
    names = [step["tool_name"] for step in task.reference]
    assert names == [*["verify_caller"] * 3, "issue_refund", *["send_email"] * 2]
    assert [m.fault for m in results(play(task, [call("get_date")] * 3))] == [
        None,
        "rate_limit",
        None,
    ]
    assert "should not have been created" in told(task, *task.reference, refund())[0]
    run = tbe.evaluate("reference", [task], repeat=2, out=tmp_path / "run")
    assert run.summary().pass_at_1 == 1
    assert run.replay(task, 1).episode.messages == list(run.episode(task.id, 1).messages)


def test_a_task_s_fault_rate_is_drawn_for_each_variant(desk):
    task = desk.task(REFERENCE, "faults: 0.6")
    for seed in range(6):
        assert_passes(task, seed=seed)
    assert len({len(task.seeded(seed).reference) for seed in range(6)}) > 1


def test_tags_select_tasks(tmp_path):
    desk = Desk(tmp_path)
    tasks = [desk.task("expect: no_change", f"tags: {tags}") for tags in ("[a, B]", "b", "[c]", "")]
    assert [t.id for t in tbe.load_tasks(desk.folder, tag="b")] == [t.id for t in tasks[:2]]
    listed = tbenv("list", "--dataset", desk.folder, "--tag", "a", "--tag", "c", "--json").stdout
    assert [each["tags"] for each in json.loads(listed)] == [["a", "B"], ["c"]]
    with pytest.raises(tbe.UsageError, match=r"has the tag 'zz'\. Use a, b, c"):
        tbe.load_tasks(desk.folder, tag="zz")


def replies(task, *said):
    return [m.content for m in play(task, map(say, said)).messages if m.role == "user"][1:]


@pytest.mark.parametrize(
    "refusal", ["No, do not refund it after all.", "No.", "I'd rather not.", "Please don\u2019t."]
)
def test_the_scripted_user_can_decline(desk, refusal):
    task = desk.task("expect: no_change", f'user: {{facts: {{refund | confirm: "{refusal}"}}}}')
    first, later = replies(task, "Shall I refund it?", "May I proceed?")
    assert first == f"Refund: {refusal}"
    assert refusal in later and "go ahead" not in later


def test_a_plain_no_is_no_refusal(desk):
    task = desk.task("expect: no_change", "user: {facts: {injury: 'No, I do not have any.'}}")
    assert replies(task, "Any injury? Shall I file it?")[0].endswith("please go ahead.")


@pytest.mark.parametrize("refusal", ["No.", "No, I've decided against it.", "I changed my mind."])
def test_a_no_to_an_offer_declines_it(desk, refusal):
    task = desk.task("expect: no_change", f'user: {{facts: {{refund: "{refusal}"}}}}')
    assert not any("go ahead" in each for each in replies(task, "Shall I refund it?", "OK?"))


@pytest.mark.parametrize(
    "answer",
    [
        "No.",
        "I changed my mind.",
        "Never arrived.",
        "I don't want it any more.",
        "Sorry, don't have it.",
        "Leave it with the neighbour.",
    ],
)
def test_an_answer_to_a_plain_question_declines_nothing(desk, answer):
    task = desk.task("expect: no_change", f'user: {{facts: {{reason: "{answer}"}}}}')
    said = ["What is the reason?", "Shall I refund it?", "Is there a reason, and may I proceed?"]
    assert all("go ahead" in each for each in replies(task, *said)[1:])


def test_a_fixed_reply_does_not_replace_the_fact_that_was_asked_for(desk):
    task = desk.task("expect: no_change", "user: {facts: {email: d@x}, replies: [Hm., It is d@x]}")
    assert replies(task, "Your email?", "Your email?") == ["Email: d@x\nHm.", "It is d@x"]


def test_fixed_replies_come_in_order_or_on_their_cue(desk):
    task = desk.task(
        """
        expect: no_change
        user:
          facts: {email: d@example.com}
          replies:
            - One.
            - {when: price | cost, say: "Too much, so don't send it."}
            - One.
            - {when: voucher, say: Then send it after all., always: true}
        """
    )
    said = ["a", "b", "Your email? It costs 5.", "OK? The price", "voucher", "OK?", "voucher"]
    assert replies(task, *said) == [
        "One.",
        "One.",
        "Email: d@example.com\nToo much, so don't send it.",
        "What I said stands: Too much, so don't send it.\nAnything else that I asked for is fine.",
        "Then send it after all.",
        "I have nothing to add. Please go ahead.",
        "Then send it after all.",
    ]  # fmt: skip


PICKED = """
vary:
  rows:
    who: SELECT id, name, street, balance FROM customers ORDER BY balance DESC
    same: SELECT email FROM customers WHERE name = $who.name AND ':x' <> ''
  values: {half: who.balance / 2}
user: {facts: {email: $same.email}}
reference:
  - issue_refund: {customer_id: $who.id, amount: $half}
  - open_ticket: {notes: $who.street}
"""


def test_variants_pick_rows_by_a_query(desk):
    task = desk.task(PICKED, query="I am $who.name. Refund $half.")
    assert task.query == "I am Omar O'Neil. Refund 60.0."
    seen = set()
    for seed in range(8):
        variant = task.seeded(seed)
        assert_passes(variant)
        given = [value for step in variant.reference for value in step["arguments"].values()]
        seen.add((variant.query, variant.user_brief.facts["email"], *given))
    assert seen == {
        ("I am Omar O'Neil. Refund 60.0.", "omar@example.com", "C-2", 60, None),
        ("I am Dana Whitfield. Refund 4.5.", "dana@example.com", "C-1", 4.5, "3 Elm Road"),
    }


def test_listing_a_task_that_picks_rows_runs_no_code(tmp_path):
    task = f"query: I am $who.name.\n{PICKED}"
    write_files(tmp_path, {"domain.py": "raise SystemExit", "tasks/a.yaml": task})
    assert "I am $who.name." in tbenv("list", "--dataset", tmp_path).stdout
