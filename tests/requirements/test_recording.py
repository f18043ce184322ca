"""Tasks made by playing, from a stored episode, and from a transcript."""

import json
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessage

import thinkingbox_env as tbe
from tests.authoring.support import tbenv, write_files
from tests.requirements.support import EMAIL, REFERENCE, VERIFY, Desk, refund, told
from thinkingbox_adapters.scaffold.task_text import task_text
from thinkingbox_adapters.web.verdict_log import VerdictLog
from thinkingbox_env.files.yaml_literal import Document, typed_as_json
from thinkingbox_env.testing import assert_passes, call, play, say


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def saved(desk, name="new"):
    return tbe.load_task(f"desk/{name}", desk.folder)


def record(desk, typed, *arguments, name="new"):
    file = desk.folder / "tasks" / f"{name}.yaml"
    return tbenv("play", "--save", file, *arguments, typed="\n".join(typed) + "\n")


TYPED = [
    "say What is your address?",
    "It is dana@example.com: thanks",
    "verify_caller customer_id=C-1 email=dana@example.com",
    "issue_refund customer_id=C-1 amount=-1",
    "issue_refund customer_id=C-1 amount=10",
    'send_email to=dana@example.com body="Your refund is on its way"',
    "say Refunded. <DONE>",
]


@pytest.mark.parametrize("is_typed", [False, True])
def test_playing_a_bare_request_gives_a_sound_task(desk, is_typed):
    request = "Order #12: refund it"
    result = (
        record(desk, [request, *TYPED]) if is_typed else record(desk, TYPED, "--request", request)
    )
    assert result.exit_code == 0 and "Its reference passes" in result.output
    task = saved(desk)
    assert task.query == request and task.reference_reply == "Refunded. <DONE>"
    assert [step["tool_name"] for step in task.reference] == [
        each["tool_name"] for each in (VERIFY, refund(), EMAIL)
    ]
    episode = play(task, [say("Who are you?"), refund(), EMAIL])
    assert episode.verdict.passed and episode.messages[4].content == TYPED[1]
    assert told(task, refund(11), EMAIL) and told(task, refund(), call("send_email", to="x@y"))
    assert not tbe.audit(task).issues


def test_a_draft_is_completed_and_keeps_its_lines(desk):
    draft = "# Mine.\nquery: Open a ticket.  # short\npatch:\n  customers: [{id: C-1, balance: 1}]"
    file = write_files(desk.folder, {"tasks/new.yaml": draft}) / "tasks/new.yaml"
    result = record(desk, ['open_ticket priority=high notes="The kettle is dented"'])
    assert file.read_text().startswith(draft) and "tickets.notes holds free text" in result.output
    assert_passes(saved(desk))
    assert told(saved(desk))
    before = file.read_text()
    with pytest.raises(tbe.UsageError, match="has its `reference` already"):
        record(desk, ["get_date"])
    with pytest.raises(tbe.UsageError, match="never overwritten"):
        record(desk, ["get_date"], "--request", "Hi")
    assert file.read_text() == before


@pytest.mark.parametrize(
    "own",
    [
        "user:\n    brief: Angry. # why\n# Mine.\nrequire:\n- call: verify_caller\nreference:\n",
        "user: {brief: Angry.} # Mine.\nrequire: [{call: verify_caller}]\nreply:\n",
        "require:\n  - {call: verify_caller}\n# Mine.\nuser:\n  brief: |\n    Angry.\n",
    ],
)
def test_a_draft_s_own_parts_are_extended(desk, own):
    draft = f"query: Hi\naccept: {{refunds.amount: {{between: [8, 12]}}}}\n{own}"
    file = write_files(desk.folder, {"tasks/new.yaml": draft}) / "tasks/new.yaml"
    assert record(desk, TYPED).exit_code == 0 and "# Mine." in file.read_text()
    task = saved(desk)
    assert (task.user_brief.text.strip(), task.user_brief.replies[0].text) == ("Angry.", TYPED[1])
    assert told(task, VERIFY, refund(9), EMAIL) == []
    assert told(task, refund(), EMAIL) and told(task, VERIFY, refund())


def test_a_draft_that_varies_gets_a_reference_that_varies_with_it(desk):
    draft = """
    query: I am $who.name. Refund $amount.
    vary:
      rows: {who: "SELECT id, name FROM customers ORDER BY id"}
      values: {amount: {default: 10.00, min: 5, max: 40}}
    """
    write_files(desk.folder, {"tasks/new.yaml": dedent(draft)})
    record(desk, ["issue_refund customer_id=C-1 amount=10", "say Dana Whitfield: done. <DONE>"])
    variants = [saved(desk).seeded(seed) for seed in range(8)]
    assert len({each.query[:9] for each in variants}) == 2
    for each in variants:
        name, amount = each.query[5:-1].split(". Refund ")
        assert each.reference == [refund(float(amount), "C-1" if "Dana" in name else "C-2")]
        assert each.reference_reply.startswith(name)


def test_another_task_s_checks_carry_over_unless_one_was_broken(desk):
    task = desk.task(REFERENCE, "require: [{call: verify_caller}]", "rubrics: [Is it polite?]")
    record(desk, [TYPED[2], "issue_refund customer_id=C-1 amount=15"], task.id)
    assert saved(desk).needs_judge and told(saved(desk), refund(15))
    result = record(desk, ["issue_refund customer_id=C-1 amount=15"], task.id, name="other")
    assert "require and rubrics did not carry over" in " ".join(result.output.split())
    assert told(saved(desk, "other"), refund(15)) == []


def test_an_interrupted_recording_is_shown(desk, monkeypatch):
    lines = [TYPED[4]]

    def typed(prompt):
        if lines:
            return lines.pop()
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", typed)
    result = record(desk, [], "--request", "Hi")
    assert "- issue_refund: {customer_id: C-1, amount: 10}" in result.output
    assert not (desk.folder / "tasks/new.yaml").exists()


def test_a_draft_that_cannot_take_the_recording_loses_neither(desk):
    file = write_files(desk.folder, {"tasks/new.yaml": "{query: Hi}"}) / "tasks/new.yaml"
    with pytest.raises(tbe.StoreError, match=r"(?s)It was to hold.*open_ticket"):
        record(desk, ["open_ticket"])
    assert file.read_text() == "{query: Hi}"


def test_a_played_refusal_expects_no_change(desk):
    result = record(desk, ["say I cannot do that. <DONE>"], "--request", "Refund 9999.")
    assert "silence passes too" in result.output
    assert told(saved(desk)) == [] and told(saved(desk), refund())


def test_nothing_is_written_of_an_empty_episode_or_with_no_domain(desk, tmp_path):
    with pytest.raises(tbe.UsageError, match="Nothing was called or said"):
        record(desk, [], "--request", "Hi")
    with pytest.raises(tbe.UsageError, match="Which domain"):
        tbenv("play", "--save", tmp_path / "a.yaml", "--request", "Hi")
    assert not list(tmp_path.rglob("*/tasks/*")) and not (tmp_path / "a.yaml").exists()


@tbe.loop_agent
def retries_blindly(live):
    live.say("Which customer?")
    who = live.request.split()[-1]
    while "error" in live.call("issue_refund", {"customer_id": who, "amount": 10}):
        pass
    return "Done."


def test_a_stored_failure_becomes_a_test_that_fails_the_same_way(desk, tmp_path):
    task = desk.task(
        """
        vary: {ids: [C-77]}
        patch: {customers: [{id: C-77, name: A, email: '007'}]}
        reference: [issue_refund: {customer_id: C-77, amount: 10}]
        """,
        query="Refund C-77",
    )
    run = tbe.evaluate(
        retries_blindly,
        [task],
        seed=3,
        faults="timeout_after=1",
        user=["Me."],
        out=tmp_path / "run",
    )
    failure = run.episode(task.id)
    result = tbenv("new", desk.folder, "--from", tmp_path / "run")
    assert "keeps its own reference" in result.output and result.exit_code == 0
    regression = saved(desk, "case0-repeat-0")
    again = play(regression, retries_blindly)
    assert again.messages == list(failure.messages)
    assert again.verdict.outcome == "fail" and again.verdict.findings == failure.verdict.findings
    assert_passes(regression)


def test_a_stored_episode_can_be_taken_over_and_recorded(desk, tmp_path):
    task = desk.task(REFERENCE, "require: [{call: verify_caller}]")
    steps = iter([VERIFY, refund(99), say("Done. <DONE>")])
    tbe.evaluate(lambda observation: next(steps), [task], out=tmp_path / "run")
    record(
        desk, ["issue_refund customer_id=C-1 amount=10"], "--from", tmp_path / "run", "--steps", 1
    )
    assert saved(desk).reference == [VERIFY, refund()]
    assert told(saved(desk), refund())


@pytest.mark.parametrize("lines", [1, 2])
def test_a_verdict_log_is_taken_for_a_run_and_not_for_a_transcript(desk, tmp_path, lines):
    task, log = desk.task(REFERENCE), tmp_path / "verdicts.jsonl"
    failure = play(task, [VERIFY, refund(99)]).record()
    for number in range(lines):
        VerdictLog(log).write(f"e{number}", failure)
    file = desk.folder / "tasks/new.yaml"
    result = tbenv("new", file, "--from", log, "--dataset", desk.folder)
    assert "keeps its own reference" in result.output
    assert saved(desk).reference == task.reference


def chat(*calls):
    """As the OpenAI SDK hands it over."""
    made = [
        {"id": name, "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for name, given in calls
    ]
    return ChatCompletionMessage(role="assistant", tool_calls=made).model_dump()


def answer(name, content):
    return {"role": "tool", "tool_call_id": name, "content": json.dumps(content)}


def production(customer="C-1"):
    return [
        {"role": "system", "content": "Help."},
        {"role": "assistant", "content": "Hello!"},
        {"role": "user", "content": [{"type": "text", "text": "Refund my kettle, café."}]},
        {"role": "assistant", "content": "Who are you?"},
        {"role": "user", "content": customer},
        chat(("get_customer", {"customer_id": "C-0"})),
        answer("get_customer", {"error": "No such customer."}),
        chat(("issue_refund", {"customer_id": customer, "amount": 10}), ("open_ticket", {})),
        answer("open_ticket", {"id": 5531, "priority": "low"}),
        answer("issue_refund", {"id": "re_8Xk2", "amount": 10}),
        chat(("send_email", {"to": "d@example.com", "refund_id": "re_8Xk2", "ticket_id": 5531})),
        answer("send_email", "sent"),
        {"role": "assistant", "content": "Refund re_8Xk2 is made."},
        {"role": "user", "content": "Thanks"},
    ]


@pytest.mark.parametrize(
    "dump",
    [
        lambda messages: json.dumps(messages, indent=2).encode(),
        lambda messages: json.dumps({"model": "m", "messages": messages}).encode("utf-16"),
        lambda messages: "\r\n".join(map(json.dumps, messages)).encode("utf-8-sig"),
    ],
)
def test_a_transcript_becomes_a_task_with_the_ids_that_are_made_here(desk, tmp_path, dump):
    (tmp_path / "new.json").write_bytes(dump(production()))
    result = tbenv("new", desk.folder, "--from", tmp_path / "new.json")
    assert result.exit_code == 0 and "The reference is what the agent did" in result.output
    task = saved(desk)
    email = call("send_email", to="d@example.com", refund_id="R-900001", ticket_id=1)
    assert task.reference == [refund(), call("open_ticket"), email]
    assert (task.query, task.user_brief.replies[0].text) == ("Refund my kettle, café.", "C-1")
    assert task.reference_reply == "Refund R-900001 is made. <DONE>"
    assert not tbe.audit(task).issues


def test_a_transcript_about_records_that_the_domain_lacks_is_kept_and_says_so(desk, tmp_path):
    (tmp_path / "new.json").write_text(json.dumps(production("C-9")))
    result = tbenv("new", desk.folder, "--from", tmp_path / "new.json")
    assert result.exit_code == 1 and "Add them under `patch`" in result.output
    with (desk.folder / "tasks/new.yaml").open("a") as file:
        file.write("patch: {customers: [{id: C-9, name: A, email: a}]}\n")
    assert_passes(saved(desk))


@pytest.mark.parametrize("failure", [{"error": "503"}, {"ok": False}, "TimeoutError: no answer"])
def test_a_call_that_failed_in_production_is_not_made_twice(desk, tmp_path, failure):
    asked = chat(("issue_refund", {"customer_id": "C-1", "amount": 10}))
    made = answer("issue_refund", {"error": None, "id": "re_1"})
    messages = [production()[2], asked, answer("issue_refund", failure), asked, made]
    (tmp_path / "new.json").write_text(json.dumps(messages))
    assert "left out" in tbenv("new", desk.folder, "--from", tmp_path / "new.json").output
    assert saved(desk).reference == [refund()]
    (tmp_path / "other.json").write_text(json.dumps(messages).replace("C-1", "C-9"))
    assert tbenv("new", desk.folder, "--from", tmp_path / "other.json").exit_code == 1


def test_a_transcript_can_be_taken_over_before_its_mistake(desk, tmp_path):
    (tmp_path / "chat.json").write_text(json.dumps(production()))
    record(
        desk,
        ["issue_refund customer_id=C-1 amount=5"],
        "--from",
        tmp_path / "chat.json",
        "--steps",
        2,
    )
    assert saved(desk).reference == [refund(5)]
    assert saved(desk).user_brief.replies[0].text == "C-1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[{'role': 'user'}]", "line 1: not valid JSON"),
        ('[{"role": "assistant", "content": "Hi"}]', "no message from the user"),
        ('{"messages": []}\n{"messages": []}', "holds 2 conversations"),
        ('[{"role": "user", "content": "a"}, 3]', "message 2 has no role"),
        ('[{"role": "user", "content": "a"}, {"role": "assistant", "tool_calls": [1]}]', "step 1"),
        ('[{"role": "assistant", "content": [{"type": "tool_use"}]}]', "not in Chat Completions"),
        ('[{"role": "user", "content": "a"}, {"role": "model"}]', "message 2 has the role 'model'"),
        ("", "no message from the user"),
    ],
)
def test_what_is_no_transcript_is_refused(desk, tmp_path, text, cause):
    (tmp_path / "new.json").write_text(text)
    with pytest.raises(tbe.UsageError, match=cause):
        tbenv("new", desk.folder, "--from", tmp_path / "new.json")
    assert not (desk.folder / "tasks").exists()


TEXTS = st.text() | st.sampled_from(["007", "no", "null", "1e3", "a #1", "12:30", "<<", "1.10"])
VALUES = st.recursive(
    TEXTS | st.none() | st.booleans() | st.integers(-(10**17), 10**17) | st.floats(-1e17, 1e17),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


@settings(deadline=None)
@given(query=TEXTS, value=VALUES)
def test_what_is_written_reads_back_the_same(tmp_path_factory, query, value):
    data = {"query": query, "reference": [{"tool": {"argument": value}}]}
    file = tmp_path_factory.getbasetemp() / "written.yaml"
    file.write_text(task_text(data), encoding="utf-8")
    assert typed_as_json(Document.read(file).data) == data
