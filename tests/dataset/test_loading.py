import subprocess
from datetime import UTC, datetime

import pytest

import thinkingbox_env as tbe
from tests.dataset.support import FAULTS, FROM_YAML, HISTORY, HOLD, MINI, RUBRIC, TWO_TICKETS, call
from thinkingbox_adapters.dataset import open_checkout
from thinkingbox_adapters.dataset.world import stated_time
from thinkingbox_env.errors import TaskError, UsageError
from thinkingbox_env.tasks.task import TurnLimits

TESTS = "dataset/test_case/desk/desk_tickets.py"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("path", [MINI, MINI / "dataset"])
def test_the_release_list_is_the_default(path):
    tasks = tbe.load_tasks(path)
    assert [task.id for task in tasks] == [HOLD, TWO_TICKETS, RUBRIC, FROM_YAML]
    assert {(task.domain, task.dataset) for task in tasks} == {("desk", str(MINI.resolve()))}
    assert [task.needs_judge for task in tasks] == [False, False, True, False]


def test_another_folder_is_not_a_checkout(tmp_path):
    assert open_checkout(tmp_path) is None


def test_without_a_release_every_test_but_the_skipped_is_run(checkout):
    (checkout / "releases/thinkingbox_bench_mini/testlist_mini.yaml").unlink()
    dataset = open_checkout(checkout)
    assert dataset.default_ids() == dataset.ids()
    assert len(dataset.ids()) == 8
    assert FAULTS in dataset.ids()
    assert "faults.py:test_not_ready" not in dataset.ids()
    assert dataset.describe()["release"] is None


@pytest.mark.parametrize("task_id", ["", "faults.py", "faults.py:nope", "../faults.py:test_faults"])
def test_an_unknown_id_gives_none(task_id):
    assert open_checkout(MINI).get(task_id) is None


def test_a_task_merges_its_scenario_and_agent():
    dataset = open_checkout(MINI)
    task = dataset.get(HISTORY)
    agent, policy = task.opening.instructions
    assert agent.startswith("Serve the customer.")
    assert policy.endswith("is on hold.\nKeep replies short.")
    assert [message.role for message in task.opening.history] == [
        "user",
        "assistant",
        "tool",
        "assistant",
    ]
    assert task.tags == ("domain:workshop", "small", "tickets")
    assert task.user_brief is None
    assert dataset.get(HOLD).user_brief.needs_model
    assert dataset.get(FROM_YAML).limits == TurnLimits(user_replies=2, agent_actions=6)
    assert len(dataset.get(FAULTS).opening.instructions) == 1


def test_init_merges_mappings_joins_lists_and_replaces_the_rest(checkout):
    (checkout / "dataset/test_case/merge.py").write_text(
        'def any_name(x, judge):\n    """!\n    scenario: desk\n    query: Hi\n    init:\n'
        "      desk: {branch: null, data_patch: {tickets: [{id: 010, at: 2025-01-02, 1: no}]}}\n"
        '      other: {}\n    """\n'
    )
    configs = open_checkout(checkout).get("merge.py:any_name").server_configs
    assert list(configs) == ["desk", "other"]
    assert configs["desk"]["branch"] is None
    from_scenario, added = configs["desk"]["data_patch"]["tickets"]
    assert from_scenario["id"] == "2"
    assert added == {"id": 8, "at": "2025-01-02", "1": False}


def test_the_reference_is_a_fresh_copy():
    task = open_checkout(MINI).get(HOLD)
    task.reference[0]["arguments"]["status"] = "solved"
    assert task.reference == [call("set_status", ticket_id="2", status="hold")]


def test_loading_runs_no_dataset_code(checkout, tmp_path):
    trace = tmp_path / "ran"
    for name in (TESTS, "servers/desk_tools/desk_tools/__init__.py"):
        with (checkout / name).open("a") as file:
            file.write(f"\nopen({str(trace)!r}, 'w').close()\n")
    dataset = open_checkout(checkout)
    for task in map(dataset.get, dataset.ids()):
        assert task.fingerprint and task.opening.query and task.needs_judge in (True, False)
    assert not trace.exists()


def test_the_agent_can_be_chosen(checkout, monkeypatch):
    (checkout / "dataset/agent/terse.yaml").write_text(
        "system_instructions: Be terse.\nbuiltin_tools: []"
    )
    assert open_checkout(checkout).get(HOLD).opening.instructions[0].startswith("Serve")
    monkeypatch.setenv("OPENENV_TB_AGENT", "terse")
    assert open_checkout(checkout).get(HOLD).opening.instructions[0] == "Be terse."
    monkeypatch.setenv("OPENENV_TB_AGENT", "chatty")
    with pytest.raises(UsageError, match="one of: terse, think"):
        open_checkout(checkout)


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        (TESTS, "user_context:", "user_contxt:", "Did you mean 'user_context'"),
        (TESTS, "scenario: desk", "scenario: dsk", "Did you mean 'desk'"),
        (TESTS, "query: My new", "bot_instructions: My new", "test_hold_ticket: query"),
        (TESTS, "def same_state(", "def same_state((", r"desk_tickets.py, line \d+"),
        (TESTS, "query: My new", "query: [My new", "test_hold_ticket"),
        (TESTS, "puncture:0:later", "puncture:0:never", "message_id 'never'"),
        (TESTS, "puncture:0:later", "puncture", "group:start:end"),
        (TESTS, "tags: [tickets]", "tags: [SKIP]", "tagged skip"),
        (TESTS, "test_two_tickets", "test_renamed", "test_two_tickets, which does not exist"),
        ("dataset/scenario/desk.yaml", "tools:", "tool:", "desk.yaml: tools"),
        ("dataset/test_case/desk/desk_more.yaml", "test_code", "code", "test_code"),
        ("dataset/test_case/desk/desk_tickets.meta.yaml", "role: user, ", "", "Message 1"),
    ],
)
def test_a_broken_file_is_named_with_its_fault(checkout, name, old, new, complaint):
    edit(checkout / name, old, new)
    with pytest.raises(UsageError, match=complaint):
        tbe.load_tasks(checkout)
        tbe.load_tasks(checkout, task=HISTORY)


def test_two_test_files_cannot_share_a_name(checkout):
    (checkout / "dataset/test_case/desk_tickets.py").write_text((checkout / TESTS).read_text())
    with pytest.raises(TaskError, match="the same name"):
        open_checkout(checkout).ids()


@pytest.mark.parametrize(
    ("name", "old", "new", "matters"),
    [
        (TESTS, "status: hold", "status: open", True),
        (TESTS, "The hashes differ.", "No.", True),
        ("dataset/scenario/desk.yaml", "Bent fork", "Bent wheel", True),
        ("dataset/agent/think.yaml", "Serve", "Help", True),
        ("dataset/test_case/conftest.yaml", "solved", "open", True),
        ("servers/desk_tools/desk_tools/mcp_desk.py", "08:00", "09:00", True),
        (TESTS, "When do you open?", "When\n      do you close?", False),
    ],
)
def test_the_fingerprint_follows_what_the_task_depends_on(checkout, name, old, new, matters):
    edit(checkout / name, old, new)
    before, after = (open_checkout(path).get(HOLD).fingerprint for path in (MINI, checkout))
    assert (before != after) is matters


def test_a_damaged_or_unwritable_cache_is_harmless(tmp_path, monkeypatch):
    def load():
        return [(task.opening, task.fingerprint) for task in tbe.load_tasks(MINI)]

    monkeypatch.setenv("TBENV_CACHE_DIR", str(tmp_path))
    cold = load()
    entries = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert entries and load() == cold
    for path in entries:
        path.write_bytes(path.read_bytes().replace(b"fork", b"FORK"))
    entries[0].write_bytes(b"\xff")
    assert load() == cold
    monkeypatch.setenv("TBENV_CACHE_DIR", str(entries[0]))
    assert load() == cold


def test_describe_gives_the_commit_and_notices_edits(checkout):
    assert open_checkout(checkout).describe()["commit"] is None
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Start"]):
        subprocess.run(["git", *command], cwd=checkout, check=True, capture_output=True)
    clean = open_checkout(checkout).describe()
    assert len(clean.pop("commit")) == 40
    assert clean == {
        "name": "checkout",
        "format": "thinkingbox",
        "modified": False,
        "agent": "think",
        "release": "thinkingbox_bench_mini",
        "release_tasks": 4,
    }
    edit(checkout / TESTS, "fork", "saddle")
    assert open_checkout(checkout).describe()["modified"] is True


@pytest.mark.parametrize(
    ("text", "hour"),
    [
        ("**Current Date & Time:** 2 May 2024, 15:00 UTC (2024-05-02T15:00:00Z)", 15),
        ("The current time is 2024-05-02 15:00:00 EST.", 20),
        ("Today is 2024-05-02 and it rains.", 0),
        ("Revised on 2024-05-02.", None),
        ("Current date: 2024-13-45", None),
    ],
)
def test_the_stated_time_is_read_from_the_instructions(text, hour):
    assert stated_time(text) == (None if hour is None else datetime(2024, 5, 2, hour, tzinfo=UTC))
